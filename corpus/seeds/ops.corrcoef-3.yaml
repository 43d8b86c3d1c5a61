format: 1
target: keras.ops.corrcoef
call:
  x: {tensor: [2, 4]}
