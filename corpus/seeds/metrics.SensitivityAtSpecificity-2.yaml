format: 1
target: keras.metrics.SensitivityAtSpecificity
init:
  specificity: 0.47
  num_thresholds: 2
call:
  y_true: {tensor: [2, 5], values: [0.0, 1.0, 1.0, 1.0, 1.0, 0.0, 1.0, 1.0, 1.0, 0.0]}
  y_pred: {tensor: [2, 5], keras_mask: {tensor: [2], dtype: bool, fill: zeros}}
  sample_weight: {tensor: [2, 5]}
