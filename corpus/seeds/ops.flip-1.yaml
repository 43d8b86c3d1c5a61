format: 1
target: keras.ops.flip
call:
  x: {tensor: [3, 5]}
  axis: 2
