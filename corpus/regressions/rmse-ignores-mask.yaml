# On Keras 3.16.0, expect: wrong-value on jax, numpy, tensorflow, torch
# Counts masked predictions.
format: 1
target: keras.metrics.RootMeanSquaredError
call:
  y_true: {tensor: [1], values: [1.0]}
  y_pred: {tensor: [1, 1], values: [1.0], keras_mask: {tensor: [1], dtype: bool, values: [false]}}
