# On Keras 3.16.0, expect: static-shape on jax, numpy, tensorflow, torch
# The symbolic shape has one frame too many.
format: 1
target: keras.layers.MelSpectrogram
init:
  fft_length: 2
  sequence_stride: 1
call:
  inputs: {tensor: [2], values: [1.0, 1.0]}
