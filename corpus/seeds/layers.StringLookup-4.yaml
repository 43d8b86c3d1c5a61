format: 1
target: keras.layers.StringLookup
init:
  num_oov_indices: 2
  mask_token: ""
  oov_token: "[UNK]"
  vocabulary: [dog, ant, cat]
  output_mode: one_hot
  pad_to_max_tokens: false
  salt: [6, 99]
  dtype: mixed_float16
call:
  inputs: {tensor: [4, 1], dtype: string}
