format: 1
target: keras.ops.softplus
call:
  x: {tensor: [4, 2, 3]}
