format: 1
target: keras.ops.size
call:
  x: {tensor: [4, 3, 1]}
