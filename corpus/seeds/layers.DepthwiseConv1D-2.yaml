format: 1
target: keras.layers.DepthwiseConv1D
init:
  kernel_size: 1
  data_format: channels_first
  dilation_rate: 2
  use_bias: false
call:
  inputs: {tensor: [8, 9, 4]}
