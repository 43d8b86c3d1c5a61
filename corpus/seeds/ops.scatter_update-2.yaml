format: 1
target: keras.ops.scatter_update
call:
  inputs: {tensor: [1, 5, 4, 5]}
  indices: {tensor: [4, 2], dtype: int32, values: [0, 4, 0, 0, 0, 0, 0, 0]}
  updates: {tensor: [4, 4, 5]}
  reduction: mul
