format: 1
target: keras.layers.Conv3DTranspose
init:
  filters: 2
  kernel_size: 1
  padding: same
  output_padding: 0
  use_bias: true
  dtype: float32
call:
  inputs: {tensor: [4, 1, 2, 3, 5], fill: ties, static: [null, null, null, null, 5]}
