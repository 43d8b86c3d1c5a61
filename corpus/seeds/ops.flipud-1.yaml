format: 1
target: keras.ops.flipud
call:
  x: {tensor: [1], dtype: bool}
