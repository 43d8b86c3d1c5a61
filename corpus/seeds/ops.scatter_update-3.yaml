format: 1
target: keras.ops.scatter_update
call:
  inputs: {tensor: [1, 2, 5], fill: some_zeros}
  indices: {tensor: [4, 3], dtype: int32, values: [0, 0, 1, 0, 1, 1, 0, 0, 2, 0, 1, 0]}
  updates: {tensor: [5]}
  reduction: min
