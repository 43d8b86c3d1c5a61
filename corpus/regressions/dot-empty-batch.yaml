# On Keras 3.16.0, expect: backend-error on jax, numpy, torch
# Fails on an empty batch.
format: 1
target: keras.layers.Dot
init:
  axes: 2
call:
  inputs: [{tensor: [0, 1, 2, 1]}, {tensor: [0, 1, 2, 1]}]
