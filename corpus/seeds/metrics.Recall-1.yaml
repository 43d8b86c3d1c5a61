format: 1
target: keras.metrics.Recall
init:
  thresholds: 0.0
call:
  y_true: {tensor: [2, 4, 3], values: [1.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0, 1.0, 1.0, 1.0, 0.0, 1.0, 1.0,
      0.0, 1.0, 0.0, 1.0, 0.0, 1.0, 0.0, 1.0, 1.0, 0.0, 0.0]}
  y_pred: {tensor: [2, 4, 3], keras_mask: {tensor: [2, 4], dtype: bool, fill: ones}}
