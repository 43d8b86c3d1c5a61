# On Keras 3.16.0, expect: backend-error on jax, numpy, torch
# Fails in half precision.
format: 1
target: keras.initializers.Orthogonal
call:
  shape: {tuple: [1, 2]}
  dtype: float16
