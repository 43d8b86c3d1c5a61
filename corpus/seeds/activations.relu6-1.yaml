format: 1
target: keras.activations.relu6
call:
  x: {tensor: [5, 3, 1, 4], fill: large}
