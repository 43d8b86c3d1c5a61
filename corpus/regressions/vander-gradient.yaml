# On Keras 3.16.0, expect: wrong-gradient on torch
# The backward pass fails.
format: 1
target: keras.ops.vander
call:
  x: {tensor: [2], values: [1.0, 1.0]}
