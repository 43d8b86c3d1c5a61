# On Keras 3.16.0, expect: wrong-value on torch
# With a tensor as `stop`, the result is transposed.
format: 1
target: keras.ops.geomspace
call:
  start: 1
  stop: {tensor: [1], values: [1.0]}
