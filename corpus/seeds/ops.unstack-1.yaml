format: 1
target: keras.ops.unstack
call:
  x: {tensor: [1, 2], fill: some_zeros}
  axis: 1
