format: 1
target: keras.layers.Conv2DTranspose
init:
  filters: 3
  kernel_size: {tuple: [2, 4]}
  strides: {tuple: [1, 3]}
  use_bias: false
  dtype: mixed_bfloat16
call:
  inputs: {tensor: [2, 2, 6, 2], dtype: float16, fill: large}
