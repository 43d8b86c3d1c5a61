# On Keras 3.16.0, expect: wrong-value on torch
# Gives one stacked tensor, not one an axis.
format: 1
target: keras.ops.nonzero
call:
  x: {tensor: [1], values: [1.0]}
