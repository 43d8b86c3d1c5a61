# On Keras 3.16.0, expect: wrong-value on jax, numpy, tensorflow, torch
# Samples of `ignore_class` count as losses of 0, and so lower the mean.
format: 1
target: keras.metrics.SparseCategoricalCrossentropy
init:
  ignore_class: 0
call:
  y_true: {tensor: [2], dtype: int32, values: [0, 1]}
  y_pred: {tensor: [2, 2], values: [0.5, 0.5, 0.5, 0.5]}
