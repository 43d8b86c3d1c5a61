format: 1
target: keras.metrics.F1Score
init:
  average: weighted
  threshold: -0.5
  dtype: float32
call:
  y_true: {tensor: [5, 2], dtype: uint8, values: [0, 1, 0, 0, 1, 0, 0, 0, 1, 1]}
  y_pred: {tensor: [5, 2]}
  sample_weight: {tensor: [5]}
