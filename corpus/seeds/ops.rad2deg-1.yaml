format: 1
target: keras.ops.rad2deg
call:
  x: {tensor: [2, 2, 5], fill: halves}
