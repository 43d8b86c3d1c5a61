format: 1
target: keras.ops.glu
call:
  x: {tensor: [3, 4, 5], fill: ties}
  axis: -2
