# On Keras 3.16.0, expect: backend-error on jax, numpy, tensorflow, torch
# The symbolic call fails on spaces in the subscripts.
format: 1
target: keras.ops.einsum
call:
  subscripts: "ij, jk -> ik"
  operands:
  - {tensor: [1, 1], values: [1.0]}
  - {tensor: [1, 1], values: [1.0]}
