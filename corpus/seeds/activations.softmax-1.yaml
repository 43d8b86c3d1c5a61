format: 1
target: keras.activations.softmax
call:
  x: {tensor: [3, 5, 2]}
  axis: -4
