format: 1
target: keras.ops.cumsum
call:
  x: {tensor: [2, 4, 3, 5]}
  axis: -3
