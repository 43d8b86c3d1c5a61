format: 1
target: keras.ops.normalize
call:
  x: {tensor: [2, 2, 2]}
  axis: 0
  order: 0
