# On Keras 3.16.0, expect: backend-error on torch
# Fails on a NumPy array.
format: 1
target: keras.ops.stop_gradient
call:
  variable: {tensor: [1]}
