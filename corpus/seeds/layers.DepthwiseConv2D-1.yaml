format: 1
target: keras.layers.DepthwiseConv2D
init:
  kernel_size: 4
  padding: same
  data_format: channels_first
  activation: linear
call:
  inputs: {tensor: [4, 7, 7, 1], fill: halves, static: [null, 7, null, null]}
