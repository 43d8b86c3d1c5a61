format: 1
target: keras.ops.square
call:
  x: {tensor: [3, 5], fill: some_zeros}
