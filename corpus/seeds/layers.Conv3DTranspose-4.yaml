format: 1
target: keras.layers.Conv3DTranspose
init:
  filters: 2
  kernel_size: 1
  strides: {tuple: [2, 2, 1]}
  padding: same
  output_padding: {tuple: [0, 0, 2]}
  use_bias: true
  dtype: float32
call:
  inputs: {tensor: [2, 1, 2, 3, 5], fill: ties, static: [null, null, null, null, 5]}
