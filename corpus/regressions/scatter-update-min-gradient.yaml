# On Keras 3.16.0, expect: wrong-gradient on torch
# The backward pass fails with `reduction="min"`.
format: 1
target: keras.ops.scatter_update
call:
  inputs: {tensor: [1], values: [1.0]}
  indices: {tensor: [1, 1], dtype: int32, values: [0]}
  updates: {tensor: [1], values: [1.0]}
  reduction: min
