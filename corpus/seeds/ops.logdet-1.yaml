format: 1
target: keras.ops.logdet
call:
  x: {tensor: [2, 1, 1], values: [0.403, 1.842]}
