format: 1
target: keras.layers.Multiply
settings:
  dtype_policy: mixed_float16
call:
  inputs:
  - {tensor: [5, 1, 1, 4, 4]}
  - {tensor: [5, 2, 3, 1, 4]}
