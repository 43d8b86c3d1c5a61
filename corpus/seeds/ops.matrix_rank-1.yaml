format: 1
target: keras.ops.matrix_rank
call:
  x: {tensor: [3, 1], fill: large}
