format: 1
target: keras.ops.unique
call:
  x: {tensor: [3, 2, 1, 3], dtype: int16, values: [0, 1, 1, 2, 2, 1, 0, 1, 1, 2, 2, 1, 0, 1, 1, 2, 2,
      1], static: [null, null, null, null]}
  return_index: false
  return_counts: true
  axis: 0
  size: 8
