format: 1
target: keras.layers.Conv3DTranspose
init:
  filters: 4
  kernel_size: {tuple: [3, 2, 3]}
  padding: valid
  dilation_rate: 3
  activation: softplus
  use_bias: false
call:
  inputs: {tensor: [1, 5, 3, 3, 2], fill: signed}
