format: 1
target: keras.layers.StringLookup
init:
  num_oov_indices: 2
  mask_token: eel
  oov_token: "[UNK]"
  vocabulary: [ant, yak, bee]
  output_mode: count
prepare:
  adapt: {tensor: [4], dtype: string}
call:
  inputs: {tensor: [5, 2, 4], dtype: string}
