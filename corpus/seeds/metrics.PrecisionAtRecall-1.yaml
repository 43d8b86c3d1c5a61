format: 1
target: keras.metrics.PrecisionAtRecall
init:
  recall: 1.0
  num_thresholds: 6
call:
  y_true: {tensor: [3, 4], values: [0.0, 0.0, 1.0, 0.0, 0.0, 1.0, 1.0, 0.0, 0.0, 1.0, 1.0, 1.0]}
  y_pred: {tensor: [3, 4]}
  sample_weight: {tensor: [3, 4]}
then:
- y_true: {tensor: [3, 4], values: [0.0, 0.0, 1.0, 0.0, 0.0, 1.0, 1.0, 0.0, 0.0, 1.0, 1.0, 1.0]}
  y_pred: {tensor: [3, 4]}
  sample_weight: {tensor: [3, 4]}
