# On Keras 3.16.0, expect: static-dtype on jax, numpy, tensorflow, torch
# The symbolic dtype stays complex.
format: 1
target: keras.ops.real
call:
  x: {tensor: [], dtype: complex64, fill: ones}
