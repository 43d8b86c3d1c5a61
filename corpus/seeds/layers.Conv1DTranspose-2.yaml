format: 1
target: keras.layers.Conv1DTranspose
init:
  filters: 2
  kernel_size: 3
  padding: same
  output_padding: {tuple: [0]}
  dilation_rate: {tuple: [3]}
  bias_regularizer: l2
call:
  inputs: {tensor: [2, 5, 1], fill: negative, static: [null, 5, 1]}
chain:
- {object: keras.layers.Conv1D, init: {filters: 3, kernel_size: 1, padding: causal, data_format: channels_first,
    groups: 1}}
