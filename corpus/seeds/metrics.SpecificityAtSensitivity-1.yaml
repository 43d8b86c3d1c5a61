format: 1
target: keras.metrics.SpecificityAtSensitivity
init:
  sensitivity: 0.047
  num_thresholds: 1
  class_id: -2
call:
  y_true: {tensor: [2], values: [1.0, 0.0]}
  y_pred: {tensor: [2], dtype: bool, values: [true, false]}
