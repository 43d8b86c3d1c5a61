format: 1
target: keras.ops.reshape
call:
  x: {tensor: [4, 3, 1]}
  newshape: {tuple: [-1, 13]}
