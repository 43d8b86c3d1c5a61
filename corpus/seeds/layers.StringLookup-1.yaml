format: 1
target: keras.layers.StringLookup
init:
  max_tokens: 4
  mask_token: eel
  oov_token: "?"
  vocabulary: null
  output_mode: one_hot
  pad_to_max_tokens: false
prepare:
  adapt: {tensor: [3, 1], dtype: string}
call:
  inputs: {tensor: [2, 5, 3, 2], dtype: string}
