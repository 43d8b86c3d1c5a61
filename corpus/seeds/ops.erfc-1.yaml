format: 1
target: keras.ops.erfc
call:
  x: {tensor: [3, 4, 3], fill: negative}
