# On Keras 3.16.0, expect: wrong-value on jax, numpy, tensorflow, torch
# With `initial_state`, the mask that the sequences carry is ignored.
format: 1
target: keras.layers.SimpleRNN
init:
  units: 1
call:
  sequences: {tensor: [1, 2, 1], values: [1.0, 0.0], keras_mask: {tensor: [1, 2], dtype: bool, values: [true, false]}}
  initial_state: {tensor: [1, 1], values: [0.0]}
