format: 1
target: keras.metrics.R2Score
init:
  class_aggregation: mean
call:
  y_true: {tensor: [2, 1], dtype: float16}
  y_pred: {tensor: [2, 1], dtype: float16, fill: ties}
  sample_weight: {tensor: [2], dtype: float16}
