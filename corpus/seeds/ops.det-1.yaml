format: 1
target: keras.ops.det
call:
  x: {tensor: [3, 1, 1]}
