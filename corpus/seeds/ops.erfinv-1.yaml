format: 1
target: keras.ops.erfinv
call:
  x: {tensor: [2, 5, 1, 5], static: [null, null, null, null]}
