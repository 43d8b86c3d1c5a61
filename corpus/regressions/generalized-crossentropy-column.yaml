# On Keras 3.16.0, expect: wrong-value on jax, numpy, tensorflow, torch
# Labels of shape (batch, 1) are paired with every sample's prediction.
format: 1
target: keras.losses.categorical_generalized_cross_entropy
call:
  y_true: {tensor: [2, 1], dtype: int32, values: [0, 1]}
  y_pred: {tensor: [2, 2], values: [1.0, 0.0, 0.0, 1.0]}
  q: 0.5
