format: 1
target: keras.ops.slice
call:
  inputs: {tensor: [1]}
  start_indices: [0, 0]
  shape: [1]
