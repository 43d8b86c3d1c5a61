format: 1
target: keras.ops.unravel_index
call:
  indices: {tensor: [4, 3], dtype: int8, values: [10, 7, 11, 8, 12, 18, 2, 6, 12, 11, 12, 3]}
  shape: {tuple: [4, 4]}
