format: 1
target: keras.activations.relu
call:
  x: {tensor: [3, 5, 4], fill: signed}
  negative_slope: 0.0
  threshold: 0.0
