format: 1
target: keras.ops.sqrt
call:
  x: {tensor: [3, 5], fill: some_zeros}
