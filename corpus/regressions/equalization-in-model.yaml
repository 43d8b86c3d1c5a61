# On Keras 3.16.0, expect: compiled on jax, numpy, tensorflow, torch
# Makes a cycle in a Functional model.
format: 1
target: keras.layers.Equalization
call:
  data: {tensor: [1, 1, 1], values: [1.0]}
