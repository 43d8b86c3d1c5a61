format: 1
target: keras.ops.scatter
call:
  indices: {tensor: [2, 1], dtype: int32, values: [0, 0]}
  values: {tensor: [2, 3, 1]}
  shape: 1
