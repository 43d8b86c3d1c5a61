format: 1
target: keras.ops.cov
call:
  x: {tensor: [2, 5, 3]}
