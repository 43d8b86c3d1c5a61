# On Keras 3.16.0, expect: wrong-value on jax, numpy, tensorflow, torch
# With as many steps as samples, a weight for each sample is applied to the steps.
format: 1
target: keras.losses.MeanSquaredError
call:
  y_true: {tensor: [2, 2, 1], values: [0.0, 0.0, 0.0, 0.0]}
  y_pred: {tensor: [2, 2, 1], values: [1.0, 1.0, 0.0, 0.0]}
  sample_weight: {tensor: [2], values: [1.0, 0.0]}
