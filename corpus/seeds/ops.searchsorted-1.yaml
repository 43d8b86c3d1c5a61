format: 1
target: keras.ops.searchsorted
call:
  sorted_sequence: {tensor: [2], values: [0.0, 0.25]}
  values: {tensor: [1, 4, 3]}
  side: middle
