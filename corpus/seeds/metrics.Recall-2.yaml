format: 1
target: keras.metrics.Recall
init:
  thresholds: [0.073, 0.97, 1.0]
  top_k: 1
  class_id: 1
call:
  y_true: {tensor: [2, 4, 2], dtype: float16, values: [0.0, 0.0, 0.0, 0.0, 1.0, 1.0, 0.0, 1.0, 1.0, 1.0,
      0.0, 0.0, 0.0, 0.0, 0.0, 0.0], static: [null, null, 2]}
  y_pred: {tensor: [2, 4, 2], dtype: float16, static: [null, null, 2]}
  sample_weight: {tensor: [2, 4, 2], static: [null, null, 2]}
