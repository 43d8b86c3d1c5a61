format: 1
target: keras.activations.mish
call:
  x: {tensor: [5]}
