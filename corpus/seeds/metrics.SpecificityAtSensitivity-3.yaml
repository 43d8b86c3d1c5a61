format: 1
target: keras.metrics.SpecificityAtSensitivity
init:
  sensitivity: 2.0
  num_thresholds: 7
  class_id: 0
call:
  y_true: {tensor: [4, 2, 1], values: [0.0, 1.0, 1.0, 0.0, 1.0, 1.0, 0.0, 1.0], static: [null, null, 1]}
  y_pred: {tensor: [4, 2, 1], static: [null, null, 1], keras_mask: {tensor: [4, 2], dtype: bool, static: [
        null, null]}}
  sample_weight: {tensor: [4, 2]}
