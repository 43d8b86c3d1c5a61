# On Keras 3.16.0, expect: backend-error on jax, numpy, tensorflow, torch
# The symbolic call fails on vectors.
format: 1
target: keras.ops.hstack
call:
  xs:
  - {tensor: [1], values: [1.0]}
