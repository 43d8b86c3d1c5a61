format: 1
target: keras.activations.exponential
call:
  x: {tensor: [3, 5], fill: ones}
