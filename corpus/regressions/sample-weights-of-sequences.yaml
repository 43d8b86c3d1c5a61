# On Keras 3.16.0, expect: backend-error on jax, numpy, tensorflow, torch
# A loss on sequences refuses one weight for each sample.
format: 1
target: keras.losses.MeanSquaredError
call:
  y_true: {tensor: [2, 3, 1], values: [1.0, 1.0, 1.0, 1.0, 1.0, 1.0]}
  y_pred: {tensor: [2, 3, 1], values: [1.0, 1.0, 1.0, 1.0, 1.0, 1.0]}
  sample_weight: {tensor: [2], values: [1.0, 1.0]}
