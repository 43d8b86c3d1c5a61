format: 1
target: keras.metrics.BinaryCrossentropy
init:
  from_logits: false
  label_smoothing: 0.15
call:
  y_true: {tensor: [2, 4], dtype: int64, fill: zeros}
  y_pred: {tensor: [2, 4]}
  sample_weight: {tensor: [2]}
