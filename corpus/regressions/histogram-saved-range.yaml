# On Keras 3.16.0, expect: roundtrip on jax, numpy, tensorflow, torch
# A saved model with a `range` does not load.
format: 1
target: keras.ops.histogram
call:
  x: {tensor: [1], values: [1.0]}
  range: {tuple: [0, 1]}
