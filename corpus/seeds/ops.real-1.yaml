format: 1
target: keras.ops.real
call:
  x: {tensor: [1, 4, 5, 5, 2]}
