format: 1
target: keras.ops.searchsorted
call:
  sorted_sequence: {tensor: [], fill: ones}
  values: {tensor: [2, 4, 1], fill: signed}
  side: left
