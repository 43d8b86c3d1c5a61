# On Keras 3.16.0, expect: wrong-value on numpy
# And: backend-error on jax, tensorflow, torch
# Gives float64 where bfloat16 is asked for.
format: 1
target: keras.initializers.Orthogonal
call:
  shape: {tuple: [2, 2]}
  dtype: bfloat16
