format: 1
target: keras.ops.cumprod
call:
  x: {tensor: [1, 1], dtype: bool}
