format: 1
target: keras.activations.log_sigmoid
call:
  x: {tensor: [4, 3, 5]}
