# On Keras 3.16.0, expect: wrong-value on jax, numpy, tensorflow, torch
# A zero vector gives NaN in float16.
format: 1
target: keras.layers.UnitNormalization
init:
  dtype: float16
call:
  inputs: {tensor: [1, 1], values: [0.0]}
