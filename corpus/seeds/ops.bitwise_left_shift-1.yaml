format: 1
target: keras.ops.bitwise_left_shift
call:
  x: {tensor: [1, 5, 4], dtype: int32, fill: some_zeros}
  y: 1
