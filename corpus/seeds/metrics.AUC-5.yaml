format: 1
target: keras.metrics.AUC
init:
  num_thresholds: 9
  summation_method: majoring
  num_labels: 2
call:
  y_true: {tensor: [1, 4], values: [1.0, 0.0, 0.0, 1.0]}
  y_pred: {tensor: [1, 4], keras_mask: {tensor: [1], dtype: bool}}
  sample_weight: {tensor: [], fill: tiny}
