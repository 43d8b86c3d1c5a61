# On Keras 3.16.0, expect: wrong-value on jax, numpy, tensorflow, torch
# A zero weight gives NaN in float16.
format: 1
target: keras.constraints.MinMaxNorm
init:
  min_value: 1.0
call:
  w: {tensor: [1], dtype: float16, values: [0.0]}
