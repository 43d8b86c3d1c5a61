format: 1
target: keras.ops.trunc
call:
  x: {tensor: [4, 1, 3]}
