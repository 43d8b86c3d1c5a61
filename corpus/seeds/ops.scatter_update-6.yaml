format: 1
target: keras.ops.scatter_update
call:
  inputs: {tensor: [2, 3], fill: negative}
  indices: {tensor: [4, 2], dtype: int32, values: [0, 2, 1, 0, 1, 0, 0, 0]}
  updates: {tensor: [4]}
  reduction: add
