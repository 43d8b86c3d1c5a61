format: 1
target: keras.layers.average
call:
  inputs:
  - {tensor: [3, 4, 2], dtype: bfloat16}
  - {tensor: [3, 2], dtype: bfloat16}
