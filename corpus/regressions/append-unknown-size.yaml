# On Keras 3.16.0, expect: backend-error on jax, numpy, tensorflow, torch
# The symbolic call fails on an unknown size.
format: 1
target: keras.ops.append
call:
  x1: {tensor: [1], values: [1.0], static: [null]}
  x2: {tensor: [1], values: [1.0]}
  axis: 0
