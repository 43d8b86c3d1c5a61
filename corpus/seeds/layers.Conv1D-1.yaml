format: 1
target: keras.layers.Conv1D
init:
  filters: 8
  kernel_size: {tuple: [2]}
  data_format: channels_first
  groups: 8
  use_bias: false
call:
  inputs: {tensor: [2, 8, 4], fill: zeros, static: [null, 8, null]}
