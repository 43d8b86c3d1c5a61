format: 1
target: keras.ops.reshape
call:
  x: {tensor: [4, 2]}
  newshape: 8
