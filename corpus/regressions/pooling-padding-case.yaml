# On Keras 3.16.0, expect: backend-error on jax, numpy, tensorflow, torch
# `padding` is documented as case-insensitive, and is not.
format: 1
target: keras.layers.MaxPooling1D
settings:
  image_data_format: channels_first
init:
  padding: Valid
call:
  inputs: {tensor: [1, 1, 2], values: [1.0, 1.0]}
