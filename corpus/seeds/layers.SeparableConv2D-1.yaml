format: 1
target: keras.layers.SeparableConv2D
init:
  filters: 1
  kernel_size: 4
  strides: {tuple: [1, 1]}
  padding: same
  dilation_rate: {tuple: [2, 3]}
  use_bias: false
  pointwise_regularizer: l2
  dtype: float32
  trainable: false
call:
  inputs: {tensor: [2, 6, 5, 4], fill: signed}
