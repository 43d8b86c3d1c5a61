format: 1
target: keras.layers.DepthwiseConv1D
init:
  kernel_size: 3
  padding: same
  depth_multiplier: 0
  dilation_rate: 1
  activation: silu
call:
  inputs: {tensor: [7, 8, 5], fill: signed}
