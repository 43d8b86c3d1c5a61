# On Keras 3.16.0, expect: backend-error on jax, numpy, torch
# An image that is not square raises.
format: 1
target: keras.layers.RandomElasticTransform
call:
  data: {tensor: [2, 1, 1], values: [1.0, 1.0]}
