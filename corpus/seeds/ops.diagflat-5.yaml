format: 1
target: keras.ops.diagflat
call:
  x: {tensor: [1]}
