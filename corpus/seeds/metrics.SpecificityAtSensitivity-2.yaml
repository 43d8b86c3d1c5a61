format: 1
target: keras.metrics.SpecificityAtSensitivity
init:
  sensitivity: 0.047
call:
  y_true: {tensor: [4, 2, 1], values: [0.0, 1.0, 1.0, 0.0, 1.0, 1.0, 0.0, 1.0], static: [null, null, 1]}
  y_pred: {tensor: [4, 2, 1], static: [null, null, 1], keras_mask: {tensor: [4, 2], dtype: bool, static: [
        null, null]}}
