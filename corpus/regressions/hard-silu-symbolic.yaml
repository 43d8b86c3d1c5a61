# On Keras 3.16.0, expect: backend-error on jax, numpy, tensorflow, torch
# Refuses a symbolic tensor.
format: 1
target: keras.activations.hard_silu
call:
  x: {tensor: [], values: [1.0]}
