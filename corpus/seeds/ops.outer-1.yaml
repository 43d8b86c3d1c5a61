format: 1
target: keras.ops.outer
call:
  x1: {tensor: [3, 1, 2, 2], fill: large, static: [null, null, null, null]}
  x2: {tensor: [2, 3, 2], static: [null, null, null]}
