# On Keras 3.16.0, expect: wrong-value on jax, numpy, tensorflow, torch
# Wrong values for a batch of matrices.
format: 1
target: keras.ops.cholesky_inverse
call:
  x: {tensor: [2, 2, 2, 2], values: [1.0, 1.0, 1.0, 2.0, 1.0, 1.0, 1.0, 2.0, 1.0, -1.0, -1.0, 2.0, 1.0,
      1.0, 1.0, 2.0]}
