format: 1
target: keras.layers.StringLookup
init:
  max_tokens: 6
  num_oov_indices: 2
  mask_token: ""
  oov_token: "[UNK]"
  vocabulary: null
  output_mode: count
prepare:
  adapt: {tensor: [3, 4], dtype: string}
call:
  inputs: {tensor: [5, 2, 4], dtype: string, static: [null, 2, 4]}
chain:
- {object: keras.layers.Conv1D, init: {filters: 5, kernel_size: 2, strides: {tuple: [1]}, padding: causal,
    activation: sigmoid}}
- {object: keras.layers.LayerNormalization}
- {object: keras.layers.GlobalAveragePooling1D, init: {data_format: channels_first}}
