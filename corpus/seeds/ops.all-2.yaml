format: 1
target: keras.ops.all
call:
  x: {tensor: [3, 4]}
  axis: 0
