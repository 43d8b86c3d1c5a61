format: 1
target: keras.ops.zeros_like
call:
  x: {tensor: [3, 4]}
