format: 1
target: keras.ops.isinf
call:
  x: {tensor: [2, 3]}
