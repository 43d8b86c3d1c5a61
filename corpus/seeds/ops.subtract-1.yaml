format: 1
target: keras.ops.subtract
call:
  x1: {tensor: [2, 4, 5, 3, 1]}
  x2: {tensor: [2, 4, 5, 3, 1]}
