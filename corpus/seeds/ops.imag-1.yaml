format: 1
target: keras.ops.imag
call:
  x: {tensor: [5, 3, 3], dtype: bool, static: [null, null, null]}
