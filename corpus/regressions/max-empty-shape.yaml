# On Keras 3.16.0, expect: static-shape on torch
# With `initial`, the maximum of an empty tensor has the wrong shape.
format: 1
target: keras.ops.max
call:
  x: {tensor: [0, 2]}
  axis: 0
  initial: 0
