format: 1
target: keras.ops.glu
call:
  x: {tensor: [5, 6], fill: signed}
  axis: -2
