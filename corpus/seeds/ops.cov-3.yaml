format: 1
target: keras.ops.cov
call:
  x: {tensor: [5], dtype: int16, fill: ones}
