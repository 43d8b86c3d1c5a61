format: 1
target: keras.ops.ndim
call:
  x: {tensor: [5, 3, 2], fill: ones}
