format: 1
target: keras.ops.cdist
call:
  x: {tensor: [2, 3]}
  y: {tensor: [2, 3, 2]}
