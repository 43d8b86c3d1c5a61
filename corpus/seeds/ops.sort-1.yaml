format: 1
target: keras.ops.sort
call:
  x: {tensor: [2, 4, 2, 3], fill: signed}
