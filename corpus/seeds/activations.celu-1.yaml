format: 1
target: keras.activations.celu
call:
  x: {tensor: [2, 3, 2]}
