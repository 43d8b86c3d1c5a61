format: 1
target: keras.metrics.AUC
init:
  curve: PR
  summation_method: interpolation
  thresholds: [0.25, 0.5, 0.75]
call:
  y_true: {tensor: [2], dtype: int32, values: [0, 0]}
  y_pred: {tensor: [2]}
