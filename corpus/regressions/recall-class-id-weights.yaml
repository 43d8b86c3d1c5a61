# On Keras 3.16.0, expect: backend-error on jax, numpy, tensorflow, torch
# `class_id` with a weight for each element raises.
format: 1
target: keras.metrics.Recall
init:
  class_id: 0
call:
  y_true: {tensor: [1, 2], values: [1.0, 1.0]}
  y_pred: {tensor: [1, 2], values: [1.0, 1.0]}
  sample_weight: {tensor: [1, 2], values: [1.0, 1.0]}
