format: 1
target: keras.activations.threshold
call:
  x: {tensor: [2, 3, 2, 7]}
  threshold: -0.23
  default_value: -2.0
