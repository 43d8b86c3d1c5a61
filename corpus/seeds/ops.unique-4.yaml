format: 1
target: keras.ops.unique
call:
  x: {tensor: [2, 1, 3], dtype: int16, values: [0, 1, 1, 2, 2, 1]}
  return_index: false
  axis: 1
