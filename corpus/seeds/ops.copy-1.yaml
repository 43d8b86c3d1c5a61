format: 1
target: keras.ops.copy
call:
  x: {tensor: [1, 3]}
