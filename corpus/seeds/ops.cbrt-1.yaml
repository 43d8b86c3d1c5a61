format: 1
target: keras.ops.cbrt
call:
  x: {tensor: [3, 3], dtype: int32}
