format: 1
target: keras.ops.min
call:
  x: {tensor: [5, 4, 2], static: [5, null, null]}
  axis: -3
