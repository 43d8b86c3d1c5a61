format: 1
target: keras.metrics.FalseNegatives
init:
  thresholds: {tuple: [0.0, 0.53, 0.63]}
call:
  y_true: {tensor: [3, 4], values: [1.0, 1.0, 0.0, 0.0, 1.0, 0.0, 1.0, 1.0, 0.0, 1.0, 0.0, 0.0]}
  y_pred: {tensor: [3, 4]}
  sample_weight: {tensor: [2, 1, 4]}
