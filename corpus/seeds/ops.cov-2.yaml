format: 1
target: keras.ops.cov
call:
  x: {tensor: [4, 4], dtype: int16}
