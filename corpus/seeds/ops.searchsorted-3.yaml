format: 1
target: keras.ops.searchsorted
call:
  sorted_sequence: {tensor: [3], dtype: int8, values: [0, 0, 0], static: [null]}
  values: {tensor: [5, 3, 2], dtype: int32}
