format: 1
target: keras.ops.dot
call:
  x1: {tensor: [2, 4, 3]}
  x2: {tensor: [4, 3, 2], fill: signed}
