format: 1
target: keras.ops.hypot
call:
  x1: {tensor: [1, 2, 4], fill: infinite}
  x2: {tensor: [1, 2, 4], fill: infinite}
