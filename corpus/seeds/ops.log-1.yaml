format: 1
target: keras.ops.log
call:
  x: {tensor: [4], static: [null]}
