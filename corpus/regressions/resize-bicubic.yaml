# On Keras 3.16.0, expect: wrong-value on torch
# Bicubic resizing gives other values.
format: 1
target: keras.ops.image.resize
call:
  images: {tensor: [1, 2, 1], values: [1.0, 2.0]}
  size: {tuple: [1, 3]}
  interpolation: bicubic
