format: 1
target: keras.ops.bitwise_and
call:
  x: {tensor: [4, 5, 2, 1, 5], dtype: int32}
  y: {tensor: [4, 5, 2, 1, 5], dtype: int32, fill: nan}
