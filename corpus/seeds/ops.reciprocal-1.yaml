format: 1
target: keras.ops.reciprocal
call:
  x: {tensor: [4, 3, 4], fill: signed}
