format: 1
target: keras.metrics.AUC
init:
  num_thresholds: 6
  curve: PR
  thresholds: [0.0, 0.5, 1.0]
  multi_label: true
  num_labels: 5
  label_weights: [1.1, 0.0, 3.0, 3.0, 0.0]
call:
  y_true: {tensor: [3, 5], values: [1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 1.0, 0.0, 1.0, 0.0, 1.0, 1.0, 0.0, 0.0,
      1.0], static: [null, 5]}
  y_pred: {tensor: [3, 5], static: [null, 5]}
  sample_weight: {tensor: [3, 5], static: [null, 5]}
