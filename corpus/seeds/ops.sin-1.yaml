format: 1
target: keras.ops.sin
call:
  x: {tensor: [4, 1, 2, 5], fill: zeros}
