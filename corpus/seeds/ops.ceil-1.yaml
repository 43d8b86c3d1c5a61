format: 1
target: keras.ops.ceil
call:
  x: {tensor: [4, 5, 1], dtype: float16}
