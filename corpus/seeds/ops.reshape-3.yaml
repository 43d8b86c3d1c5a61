format: 1
target: keras.ops.reshape
call:
  x: {tensor: [2, 3, 1, 4], fill: large}
  newshape: {tuple: [-2]}
