# On Keras 3.16.0, expect: wrong-gradient on torch
# The gradient reads the triangle that the result ignores.
format: 1
target: keras.ops.cholesky_inverse
call:
  x: {tensor: [2, 2], values: [2.0, 1.0, 1.0, 3.0]}
