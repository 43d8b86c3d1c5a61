format: 1
target: keras.ops.nonzero
call:
  x: {tensor: [5], fill: ones}
