# On Keras 3.16.0, expect: wrong-value on jax, numpy, tensorflow, torch
# `input_axes` is ignored unless `output_axes` is given too.
format: 1
target: keras.initializers.VarianceScaling
init: {input_axes: [1]}
call:
  shape: {tuple: [1, 4]}
