format: 1
target: keras.ops.cdist
call:
  x: {tensor: [4, 2, 3]}
  y: {tensor: [4]}
