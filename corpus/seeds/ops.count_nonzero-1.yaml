format: 1
target: keras.ops.count_nonzero
call:
  x: {tensor: [1, 3, 5, 4], fill: halves}
  axis: -4
