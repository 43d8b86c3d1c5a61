format: 1
target: keras.ops.add
call:
  x1: {tensor: [1, 4]}
  x2: 0.5
