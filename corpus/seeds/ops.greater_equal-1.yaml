format: 1
target: keras.ops.greater_equal
call:
  x1: {tensor: [1, 3, 4], fill: infinite, static: [null, null, null]}
  x2: {tensor: [1, 3, 4], fill: negative, static: [null, null, null]}
