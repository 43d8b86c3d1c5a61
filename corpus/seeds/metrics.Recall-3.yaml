format: 1
target: keras.metrics.Recall
init:
  thresholds: [0.0, 0.5, 1.0]
call:
  y_true: {tensor: [2], dtype: int64, values: [0, 1]}
  y_pred: {tensor: [3, 1], dtype: bfloat16}
