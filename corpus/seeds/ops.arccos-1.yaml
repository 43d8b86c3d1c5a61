format: 1
target: keras.ops.arccos
call:
  x: {tensor: [], dtype: int16, fill: tiny}
