format: 1
target: keras.ops.slice
call:
  inputs: {tensor: [3, 2, 2, 2], dtype: bfloat16, fill: ties}
  start_indices: [1, 1, 0, 1]
  shape: [3, 2, 2, 2, 1]
