format: 1
target: keras.ops.ravel
call:
  x: {tensor: [3, 1, 5, 2, 4], fill: tiny}
