# On Keras 3.16.0, expect: static-shape on jax, numpy, tensorflow, torch
# The symbolic shape lacks the axis of a list `q`.
format: 1
target: keras.ops.quantile
call:
  x: {tensor: [], values: [1.0]}
  q: [1.0]
