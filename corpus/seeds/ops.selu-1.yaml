format: 1
target: keras.ops.selu
call:
  x: {tensor: [3, 5, 2, 4, 1], fill: halves}
