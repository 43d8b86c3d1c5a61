format: 1
target: keras.ops.argmax
call:
  x: {tensor: [3, 2, 5, 1], fill: signed}
  axis: -2
