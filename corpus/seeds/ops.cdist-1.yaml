format: 1
target: keras.ops.cdist
call:
  x: {tensor: [5, 4]}
  y: {tensor: [4, 4], fill: negative}
