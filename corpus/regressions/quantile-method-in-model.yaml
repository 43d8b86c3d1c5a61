# On Keras 3.16.0, expect: compiled on jax, numpy, tensorflow, torch
# A Functional model ignores `method`.
format: 1
target: keras.ops.quantile
call:
  x: {tensor: [2], values: [1.0, 2.0]}
  q: 0.5
  method: higher
