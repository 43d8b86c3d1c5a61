format: 1
target: keras.ops.floor
call:
  x: {tensor: [5, 2, 2]}
