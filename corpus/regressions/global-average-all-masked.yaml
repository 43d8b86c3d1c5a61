# On Keras 3.16.0, expect: wrong-value on jax, numpy, tensorflow, torch
# A fully masked sample gives NaN.
format: 1
target: keras.layers.GlobalAveragePooling1D
call:
  inputs: {tensor: [1, 1, 1], values: [1.0]}
  mask: {tensor: [1, 1], dtype: bool, values: [false]}
