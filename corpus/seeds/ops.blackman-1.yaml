format: 1
target: keras.ops.blackman
call:
  x: {tensor: [2], dtype: int32, values: [6, 6]}
