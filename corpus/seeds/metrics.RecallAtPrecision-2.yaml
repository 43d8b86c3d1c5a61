format: 1
target: keras.metrics.RecallAtPrecision
init:
  precision: 0.81
  num_thresholds: 2
call:
  y_true: {tensor: [5, 5, 1, 2], values: [1.0, 0.0, 0.0, 1.0, 1.0, 1.0, 1.0, 0.0, 1.0, 0.0, 0.0, 0.0,
      0.0, 1.0, 1.0, 1.0, 1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 1.0, 1.0, 1.0, 0.0, 1.0, 0.0, 1.0, 1.0, 1.0, 1.0,
      1.0, 1.0, 1.0, 1.0, 1.0, 0.0, 0.0, 1.0, 1.0, 1.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 1.0, 1.0]}
  y_pred: {tensor: [5, 5, 1, 2], fill: zeros}
  sample_weight: {tensor: [5, 5, 1, 2]}
