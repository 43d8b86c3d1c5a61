format: 1
target: keras.ops.sparsemax
call:
  x: {tensor: [5, 2]}
  axis: 1
