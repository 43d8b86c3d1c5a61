# On Keras 3.16.0, expect: backend-error on torch
# And: backend-error on jax
# Fails on a NumPy array.
format: 1
target: keras.ops.unfold
call:
  x: {tensor: [1, 1, 1, 1]}
  kernel_size: 1
