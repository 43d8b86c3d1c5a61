format: 1
target: keras.ops.histogram
call:
  x: {tensor: [2, 3], dtype: int32}
