format: 1
target: keras.ops.arctan2
call:
  x1: {tensor: [3, 4], static: [null, null]}
  x2: {tensor: [3, 4, 2], fill: infinite}
