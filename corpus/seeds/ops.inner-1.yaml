format: 1
target: keras.ops.inner
call:
  x1: {tensor: [4, 3], dtype: float16, fill: ones}
  x2: {tensor: [4, 3], dtype: float16, fill: ones}
