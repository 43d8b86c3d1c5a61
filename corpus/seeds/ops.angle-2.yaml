format: 1
target: keras.ops.angle
call:
  x: {tensor: [2], dtype: int64}
