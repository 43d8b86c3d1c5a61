format: 1
target: keras.ops.count_nonzero
call:
  x: {tensor: [1], fill: zeros}
  axis: null
