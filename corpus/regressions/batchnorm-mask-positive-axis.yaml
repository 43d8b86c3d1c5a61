# On Keras 3.16.0, expect: backend-error on jax, numpy, tensorflow, torch
# A mask on input of one channel raises.
format: 1
target: keras.layers.BatchNormalization
init:
  axis: 1
call:
  inputs: {tensor: [1, 1], values: [1.0]}
  training: true
  mask: {tensor: [1], dtype: bool, values: [true]}
