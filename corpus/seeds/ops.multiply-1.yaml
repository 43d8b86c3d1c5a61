format: 1
target: keras.ops.multiply
call:
  x1: {tensor: [2]}
  x2: {tensor: [2]}
