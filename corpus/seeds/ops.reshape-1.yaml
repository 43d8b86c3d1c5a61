format: 1
target: keras.ops.reshape
call:
  x: {tensor: [4, 3, 1, 4], fill: large}
  newshape: [24]
