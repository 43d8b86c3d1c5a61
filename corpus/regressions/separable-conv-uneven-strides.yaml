# On Keras 3.16.0, expect: backend-error on tensorflow
# Strides that differ by axis raise.
format: 1
target: keras.layers.SeparableConv2D
init:
  filters: 1
  kernel_size: 1
  strides: {tuple: [1, 2]}
call:
  inputs: {tensor: [1, 1, 1, 1], values: [1.0]}
