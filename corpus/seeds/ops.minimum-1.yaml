format: 1
target: keras.ops.minimum
call:
  x1: {tensor: []}
  x2: {tensor: []}
