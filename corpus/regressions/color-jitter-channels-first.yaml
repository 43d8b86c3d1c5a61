# On Keras 3.16.0, expect: backend-error on jax, numpy, tensorflow, torch
# `channels_first` raises.
format: 1
target: keras.layers.RandomColorJitter
init:
  saturation_factor: 1.0
  data_format: channels_first
call:
  data: {tensor: [3, 1, 1], values: [1.0, 1.0, 1.0]}
