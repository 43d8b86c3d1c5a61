# On Keras 3.16.0, expect: wrong-value on torch
# `stateless_apply` updates the tensors that it is given in place.
format: 1
target: keras.optimizers.SGD
prepare:
  build: [{tensor: [], values: [1.0]}]
call:
  grads: [{tensor: [], values: [1.0]}]
