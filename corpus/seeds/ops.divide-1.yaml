format: 1
target: keras.ops.divide
call:
  x1: {tensor: [5, 4], fill: ties}
  x2: {tensor: [5, 4]}
