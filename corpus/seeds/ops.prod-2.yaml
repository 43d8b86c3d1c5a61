format: 1
target: keras.ops.prod
call:
  x: {tensor: [1, 3, 2], static: [null, null, null]}
  dtype: float16
