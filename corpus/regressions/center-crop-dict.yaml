# On Keras 3.16.0, expect: backend-error on jax, numpy, tensorflow, torch
# The symbolic call fails on a dict of images.
format: 1
target: keras.layers.CenterCrop
init:
  height: 1
  width: 1
call:
  data:
    dict:
      images: {tensor: [1, 1, 1], values: [1.0]}
