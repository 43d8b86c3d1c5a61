format: 1
target: keras.layers.multiply
call:
  inputs:
  - {tensor: [3], dtype: int32}
  - {tensor: [4], dtype: int32}
