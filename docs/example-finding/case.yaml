format: 1
target: keras.ops.count_nonzero
call:
  x: {tensor: [1, 1, 2], values: [1.0, 1.0]}
  axis: 0
