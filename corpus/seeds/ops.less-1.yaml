format: 1
target: keras.ops.less
call:
  x1: {tensor: [5, 2, 5], fill: signed}
  x2: {tensor: [5, 2, 5, 2]}
