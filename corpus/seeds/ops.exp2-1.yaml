format: 1
target: keras.ops.exp2
call:
  x: {tensor: [5, 1], fill: some_zeros, static: [5, null]}
