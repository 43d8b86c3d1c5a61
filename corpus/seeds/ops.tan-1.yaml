format: 1
target: keras.ops.tan
call:
  x: {tensor: [1, 4, 2], fill: infinite}
