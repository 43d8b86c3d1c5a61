format: 1
target: keras.ops.ones_like
call:
  x: {tensor: [1, 2, 5, 3, 4], dtype: int16, fill: negative, static: [null, null, null, null, null]}
