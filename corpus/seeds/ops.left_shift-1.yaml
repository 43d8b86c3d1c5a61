format: 1
target: keras.ops.left_shift
call:
  x: {tensor: [5, 2], dtype: int32}
  y: {tensor: [5, 2], dtype: int32}
