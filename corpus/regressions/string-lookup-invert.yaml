# On Keras 3.16.0, expect: backend-error on torch
# `invert` raises on a matrix.
format: 1
target: keras.layers.StringLookup
init:
  vocabulary: [cat]
  invert: true
call:
  inputs: {tensor: [1, 1], dtype: int32, values: [1]}
