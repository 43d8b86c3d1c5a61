format: 1
target: keras.ops.arctanh
call:
  x: {tensor: [4, 3, 5], fill: tiny}
