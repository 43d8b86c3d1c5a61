# On Keras 3.16.0, expect: roundtrip on jax, numpy, tensorflow, torch
# `use_cudnn` is lost in the config, as it is for LSTM.
format: 1
target: keras.layers.GRU
init: {units: 1, use_cudnn: false}
call:
  sequences: {tensor: [1, 1, 1]}
