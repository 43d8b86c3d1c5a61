format: 1
target: keras.ops.nanargmax
call:
  x: {tensor: [4, 3, 5, 3, 2], fill: large}
  axis: -2
