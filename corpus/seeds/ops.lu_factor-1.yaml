format: 1
target: keras.ops.lu_factor
call:
  x: {tensor: [2, 2], fill: large}
