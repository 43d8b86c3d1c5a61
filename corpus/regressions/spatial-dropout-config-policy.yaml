# On Keras 3.16.0, expect: roundtrip on jax, numpy, tensorflow, torch
# A mixed dtype policy is lost in the config.
format: 1
target: keras.layers.SpatialDropout1D
init: {rate: 0.5, dtype: mixed_float16}
call:
  inputs: {tensor: [1, 1, 1]}
