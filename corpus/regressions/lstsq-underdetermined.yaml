# On Keras 3.16.0, expect: wrong-value on torch
# An underdetermined system gets a vector that does not solve it, in most runs.
format: 1
target: keras.ops.lstsq
call:
  a: {tensor: [2, 3], values: [-1.0, -1.0, 1.0, 1.0, 1.0, 1.0]}
  b: {tensor: [2], values: [1.0, 1.0]}
