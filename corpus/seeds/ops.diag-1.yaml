format: 1
target: keras.ops.diag
call:
  x: {tensor: [5, 2]}
  k: 1
