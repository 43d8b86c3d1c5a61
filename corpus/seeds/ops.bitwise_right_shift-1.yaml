format: 1
target: keras.ops.bitwise_right_shift
call:
  x: {tensor: [2, 3, 3], dtype: int32}
  y: {tensor: [2, 3, 3], dtype: int32, fill: ties}
