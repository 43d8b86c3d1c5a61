format: 1
target: keras.utils.normalize
call:
  x: {tensor: [3, 3], dtype: float16}
  order: 1
