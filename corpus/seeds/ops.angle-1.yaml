format: 1
target: keras.ops.angle
call:
  x: {tensor: [3, 5, 2], fill: some_zeros}
