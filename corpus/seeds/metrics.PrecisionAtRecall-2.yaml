format: 1
target: keras.metrics.PrecisionAtRecall
init:
  recall: 0.0
  num_thresholds: 0
  class_id: 0
call:
  y_true: {tensor: [5, 2, 4], dtype: int32, fill: ones}
  y_pred: {tensor: [5, 2, 4], dtype: bfloat16}
  sample_weight: {tensor: [5, 2, 4], fill: some_zeros}
