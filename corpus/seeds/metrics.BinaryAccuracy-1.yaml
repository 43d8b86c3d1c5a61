format: 1
target: keras.metrics.BinaryAccuracy
init:
  threshold: 0.0
call:
  y_true: {tensor: [1, 2, 3], dtype: uint8, values: [1, 0, 0, 1, 0, 0]}
  y_pred: {tensor: [1, 2, 3], keras_mask: {tensor: [1, 2], dtype: bool, fill: zeros}}
  sample_weight: {tensor: [1, 2, 3]}
