format: 1
target: keras.ops.moveaxis
call:
  x: {tensor: [2, 1, 4], fill: signed}
  source: 0
  destination: 1
