format: 1
target: keras.activations.tanh
call:
  x: {tensor: [5, 2, 1], fill: zeros}
