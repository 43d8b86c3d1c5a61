format: 1
target: keras.ops.cross
call:
  x1: {tensor: [3, 1, 2, 3]}
  x2: {tensor: [1, 3, 2, 1]}
  axis: -1
