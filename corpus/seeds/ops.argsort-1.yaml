format: 1
target: keras.ops.argsort
call:
  x: {tensor: [3, 2]}
