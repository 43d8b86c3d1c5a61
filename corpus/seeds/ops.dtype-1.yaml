format: 1
target: keras.ops.dtype
call:
  x: {tensor: [1, 2, 5, 4], dtype: int32, fill: infinite}
