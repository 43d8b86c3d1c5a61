format: 1
target: keras.ops.cdist
call:
  x: {tensor: [5, 2, 3, 3, 2]}
  y: {tensor: [2, 1, 3, 2, 2], fill: zeros}
