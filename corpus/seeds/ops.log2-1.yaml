format: 1
target: keras.ops.log2
call:
  x: {tensor: [4, 1, 3]}
