format: 1
target: keras.metrics.Precision
init:
  thresholds: [0.83, 0.47, 0.84, 0.5]
  class_id: 0
call:
  y_true: {tensor: [4, 1], values: [0.0, 0.0, 1.0, 0.0], static: [null, 1]}
  y_pred: {tensor: [4, 1], dtype: int32, fill: ones, static: [null, 1]}
