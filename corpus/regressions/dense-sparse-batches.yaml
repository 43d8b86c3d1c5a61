# On Keras 3.16.0, expect: backend-error on tensorflow
# Fails on a sparse tensor with several batch axes.
format: 1
target: keras.layers.Dense
init:
  units: 2
call:
  inputs: {tensor: [2, 2, 1, 2]}
