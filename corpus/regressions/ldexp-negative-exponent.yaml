# On Keras 3.16.0, expect: wrong-gradient on torch
# The gradient is 0 for a negative exponent.
format: 1
target: keras.ops.ldexp
call:
  x1: {tensor: [], values: [1.0]}
  x2: {tensor: [], dtype: int32, values: [-1]}
