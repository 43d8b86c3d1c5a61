format: 1
target: keras.ops.diff
call:
  a: {tensor: [3, 5, 6], dtype: int32}
  n: 0
  axis: -1
