format: 1
target: keras.ops.bincount
call:
  x: {tensor: [3], dtype: int16, values: [2, 6, 5]}
