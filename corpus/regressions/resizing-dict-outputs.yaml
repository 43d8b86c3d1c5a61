# On Keras 3.16.0, expect: static-shape on jax, numpy, tensorflow, torch
# The symbolic call drops a dict's labels.
format: 1
target: keras.layers.Resizing
init:
  height: 1
  width: 1
call:
  data:
    dict:
      images: {tensor: [1, 1, 1], values: [1.0]}
      labels: {tensor: [1], values: [1.0]}
