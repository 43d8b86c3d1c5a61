format: 1
target: keras.ops.scatter_update
call:
  inputs: {tensor: [2, 5], dtype: bfloat16, fill: halves}
  indices: {tensor: [4, 1], dtype: int32, values: [0, 0, 0, 1]}
  updates: {tensor: [4, 5], dtype: bfloat16, fill: ones}
