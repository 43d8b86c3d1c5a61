# On Keras 3.16.0, expect: wrong-value on jax, numpy, tensorflow, torch
# Weighted by variance, constant labels give NaN.
format: 1
target: keras.metrics.R2Score
init:
  class_aggregation: variance_weighted_average
call:
  y_true: {tensor: [2, 1], values: [1.0, 1.0]}
  y_pred: {tensor: [2, 1], values: [1.0, 1.0]}
