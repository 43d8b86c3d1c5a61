format: 1
target: keras.ops.broadcast_to
call:
  x: {tensor: [3, 1, 1, 3], fill: tiny}
  shape: [2, 3, 1, 2, 3]
