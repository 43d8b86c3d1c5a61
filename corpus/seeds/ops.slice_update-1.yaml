format: 1
target: keras.ops.slice_update
call:
  inputs: {tensor: [2, 5], fill: signed}
  start_indices: {tuple: [0, 1]}
  updates: {tensor: [2, 1]}
