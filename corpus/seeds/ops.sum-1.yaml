format: 1
target: keras.ops.sum
call:
  x: {tensor: [5]}
  axis: -1
