format: 1
target: keras.ops.i0
call:
  x: {tensor: [5, 1], dtype: int16, fill: signed}
