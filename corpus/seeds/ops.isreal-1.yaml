format: 1
target: keras.ops.isreal
call:
  x: {tensor: [2, 4, 3], dtype: float16}
