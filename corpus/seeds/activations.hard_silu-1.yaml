format: 1
target: keras.activations.hard_silu
call:
  x: {tensor: [4, 1, 2, 5]}
