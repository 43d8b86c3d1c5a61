format: 1
target: keras.layers.StringLookup
init:
  num_oov_indices: 3
  oov_token: "[UNK]"
  pad_to_max_tokens: false
  sparse: true
  trainable: true
prepare:
  adapt: {tensor: [3, 2], dtype: string}
call:
  inputs: {tensor: [], dtype: string}
