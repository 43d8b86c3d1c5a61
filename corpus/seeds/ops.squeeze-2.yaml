format: 1
target: keras.ops.squeeze
call:
  x: {tensor: [3, 1], fill: large}
  axis: 1
