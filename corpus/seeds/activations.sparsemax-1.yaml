format: 1
target: keras.activations.sparsemax
call:
  x: {tensor: [5, 5]}
  axis: -1
