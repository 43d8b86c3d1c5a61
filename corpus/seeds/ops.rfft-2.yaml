format: 1
target: keras.ops.rfft
call:
  x: {tensor: [12, 1, 1, 3]}
