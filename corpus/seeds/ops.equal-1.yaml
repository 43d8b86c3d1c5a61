format: 1
target: keras.ops.equal
call:
  x1: {tensor: [4, 1, 3], static: [null, null, null]}
  x2: {tensor: [4, 1, 3], static: [null, null, null]}
