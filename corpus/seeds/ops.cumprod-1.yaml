format: 1
target: keras.ops.cumprod
call:
  x: {tensor: [5, 3, 3], static: [5, null, null]}
  dtype: float16
