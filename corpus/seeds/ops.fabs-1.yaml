format: 1
target: keras.ops.fabs
call:
  x: {tensor: [6, 2, 1]}
