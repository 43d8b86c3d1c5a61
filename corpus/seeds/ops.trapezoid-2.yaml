format: 1
target: keras.ops.trapezoid
call:
  y: {tensor: [1, 1, 3], fill: ones}
  dx: 2
  axis: -1
