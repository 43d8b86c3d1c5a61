format: 1
target: keras.ops.average
call:
  x: {tensor: [2], fill: nan}
  weights: {tensor: [2]}
