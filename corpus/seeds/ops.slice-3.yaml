format: 1
target: keras.ops.slice
call:
  inputs: {tensor: [3, 2, 1]}
  start_indices: {tensor: [3], dtype: int32, values: [1, 0, 0]}
  shape: [1, 2, 1]
