format: 1
target: keras.ops.lgamma
call:
  x: {tensor: [3, 4], dtype: float16}
