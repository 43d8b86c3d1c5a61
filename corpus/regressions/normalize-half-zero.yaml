# On Keras 3.16.0, expect: wrong-value on jax, tensorflow, torch
# A zero vector gives NaN in float16.
format: 1
target: keras.utils.normalize
call:
  x: {tensor: [1], dtype: float16, values: [0.0]}
