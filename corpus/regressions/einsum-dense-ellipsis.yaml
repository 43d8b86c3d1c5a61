# On Keras 3.16.0, expect: static-shape on jax, numpy, tensorflow, torch
# The symbolic shape has the leading axes in another order.
format: 1
target: keras.layers.EinsumDense
init:
  equation: "...x,xy->...y"
  output_shape: 1
call:
  inputs: {tensor: [1, 1, 2, 1], values: [1.0, 1.0]}
