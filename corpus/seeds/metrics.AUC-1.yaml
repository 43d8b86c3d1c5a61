format: 1
target: keras.metrics.AUC
init:
  num_thresholds: 9
  summation_method: majoring
  num_labels: null
call:
  y_true: {tensor: [2, 4], values: [1.0, 0.0, 0.0, 1.0, 1.0, 1.0, 1.0, 1.0]}
  y_pred: {tensor: [2, 4]}
  sample_weight: {tensor: [2, 4], fill: ties}
