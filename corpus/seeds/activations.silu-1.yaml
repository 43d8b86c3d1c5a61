format: 1
target: keras.activations.silu
call:
  x: {tensor: [4]}
