# On Keras 3.16.0, expect: backend-error on jax, numpy, tensorflow, torch
# A tuple of thresholds raises.
format: 1
target: keras.metrics.Recall
init:
  thresholds: {tuple: [1.0]}
call:
  y_true: {tensor: [1], values: [1.0]}
  y_pred: {tensor: [1], values: [1.0]}
