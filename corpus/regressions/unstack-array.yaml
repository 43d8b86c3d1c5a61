# On Keras 3.16.0, expect: backend-error on torch
# Fails on a NumPy array.
format: 1
target: keras.ops.unstack
call:
  x: {tensor: [1]}
