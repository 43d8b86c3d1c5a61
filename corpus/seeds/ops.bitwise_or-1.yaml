format: 1
target: keras.ops.bitwise_or
call:
  x: {tensor: [3, 7], dtype: int64}
  y: {tensor: [], dtype: int32}
