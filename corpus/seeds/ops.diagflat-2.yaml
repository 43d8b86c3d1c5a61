format: 1
target: keras.ops.diagflat
call:
  x: {tensor: [4], static: [null]}
