format: 1
target: keras.ops.map
call:
  f: {function: keras.ops.ravel}
  xs: {tensor: [5, 2, 5], dtype: float16, fill: ones}
