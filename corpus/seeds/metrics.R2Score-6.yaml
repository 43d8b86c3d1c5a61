format: 1
target: keras.metrics.R2Score
init:
  class_aggregation: variance_weighted_average
  dtype: float32
call:
  y_true: {tensor: [2, 2, 1]}
  y_pred: {tensor: [2, 2]}
  sample_weight: 1.0
