format: 1
target: keras.layers.SeparableConv2D
init:
  filters: 1
  kernel_size: {tuple: [2, 2]}
  strides: {tuple: [3, 3]}
  padding: same
  data_format: channels_first
call:
  inputs: {tensor: [3, 2, 4, 3]}
