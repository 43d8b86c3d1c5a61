format: 1
target: keras.ops.elu
call:
  x: {tensor: [3, 2, 5, 4], fill: signed}
