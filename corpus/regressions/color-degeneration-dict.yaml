# On Keras 3.16.0, expect: backend-error on jax, numpy, tensorflow, torch
# The symbolic call fails on a dict of images.
format: 1
target: keras.layers.RandomColorDegeneration
init:
  factor: 0.5
call:
  data: {dict: {images: {tensor: [1, 3, 3, 3]}}}
