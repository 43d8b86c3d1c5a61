format: 1
target: keras.ops.scatter_update
call:
  inputs: {tensor: [4, 5, 3]}
  indices: {tensor: [3, 2], dtype: int32, values: [1, 4, 0, 1, 1, 0]}
  updates: {tensor: [3, 3], fill: tiny}
  reduction: max
