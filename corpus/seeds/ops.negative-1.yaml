format: 1
target: keras.ops.negative
call:
  x: {tensor: [2, 4, 3]}
