format: 1
target: keras.ops.reshape
call:
  x: {tensor: [3, 7]}
  newshape: {tuple: [-1, -1]}
