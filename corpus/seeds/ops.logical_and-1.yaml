format: 1
target: keras.ops.logical_and
call:
  x1: {tensor: [2, 5], static: [null, null]}
  x2: 1
