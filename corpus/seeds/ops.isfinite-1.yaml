format: 1
target: keras.ops.isfinite
call:
  x: {tensor: [4, 5], dtype: int32, fill: nan}
