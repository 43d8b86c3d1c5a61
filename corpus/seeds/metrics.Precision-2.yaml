format: 1
target: keras.metrics.Precision
init:
  thresholds: 0.0
  top_k: 3
  class_id: 1
call:
  y_true: {tensor: [4, 3], values: [1.0, 0.0, 0.0, 1.0, 0.0, 0.0, 1.0, 0.0, 0.0, 1.0, 0.0, 0.0]}
  y_pred: {tensor: [4, 3], keras_mask: {tensor: [4], dtype: bool, fill: ones}}
