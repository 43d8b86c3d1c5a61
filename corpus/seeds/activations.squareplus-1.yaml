format: 1
target: keras.activations.squareplus
call:
  x: {tensor: [1, 2]}
  b: 6.0
