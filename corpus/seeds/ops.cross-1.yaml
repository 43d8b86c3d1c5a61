format: 1
target: keras.ops.cross
call:
  x1: {tensor: [2, 3, 1, 3], dtype: int64, fill: some_zeros}
  x2: {tensor: [2, 3, 1, 3]}
  axis: -3
