format: 1
target: keras.ops.bartlett
call:
  x: {tensor: [], dtype: int32, values: [1]}
