format: 1
target: keras.layers.Conv3DTranspose
init:
  filters: 4
  kernel_size: {tuple: [3, 2, 3]}
  strides: 2
  padding: valid
  dilation_rate: 3
  activation: softplus
  use_bias: false
  bias_constraint: {object: keras.constraints.MaxNorm, init: {max_value: 1}}
call:
  inputs: {tensor: [1, 5, 3, 3, 2], fill: signed, static: [null, 5, 3, 3, 2]}
