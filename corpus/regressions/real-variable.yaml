# On Keras 3.16.0, expect: backend-error on torch
# Fails on a Keras variable.
format: 1
target: keras.ops.real
call:
  x: {tensor: [1]}
