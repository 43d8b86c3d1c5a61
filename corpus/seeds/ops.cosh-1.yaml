format: 1
target: keras.ops.cosh
call:
  x: {tensor: [4, 5, 1, 3], dtype: int16}
