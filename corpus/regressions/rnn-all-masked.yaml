# On Keras 3.16.0, expect: wrong-value on jax, numpy, tensorflow, torch
# With every step masked, gives the initial state where others give zeros.
format: 1
target: keras.layers.SimpleRNN
init:
  units: 1
call:
  sequences: {tensor: [1, 1, 1], values: [1.0]}
  initial_state: {tensor: [1, 1], values: [1.0]}
  mask: {tensor: [1, 1], dtype: bool, values: [false]}
