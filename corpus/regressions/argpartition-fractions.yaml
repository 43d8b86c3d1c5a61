# On Keras 3.16.0, expect: wrong-value on torch
# Picks the wrong element among fractions.
format: 1
target: keras.ops.argpartition
call:
  x: {tensor: [2], values: [0.5, 0.0]}
  kth: 0
