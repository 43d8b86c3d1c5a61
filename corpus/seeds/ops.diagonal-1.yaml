format: 1
target: keras.ops.diagonal
call:
  x: {tensor: [2, 1]}
  offset: 2
  axis1: 0
