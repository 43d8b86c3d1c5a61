format: 1
target: keras.ops.swapaxes
call:
  x: {tensor: [2, 4], fill: large}
  axis1: -2
  axis2: -1
