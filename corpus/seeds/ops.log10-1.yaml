format: 1
target: keras.ops.log10
call:
  x: {tensor: [1, 2]}
