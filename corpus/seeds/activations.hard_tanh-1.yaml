format: 1
target: keras.activations.hard_tanh
call:
  x: {tensor: [3, 4, 1], fill: tiny}
