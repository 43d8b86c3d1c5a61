format: 1
target: keras.ops.bitwise_invert
call:
  x: {tensor: [4, 2, 3], dtype: int32}
