format: 1
target: keras.ops.empty_like
call:
  x: {tensor: [3, 4, 5, 2], fill: signed}
