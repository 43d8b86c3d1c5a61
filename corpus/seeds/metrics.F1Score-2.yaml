format: 1
target: keras.metrics.F1Score
init:
  average: micro
  threshold: 0.61
call:
  y_true: {tensor: [2, 3, 6], dtype: bfloat16, values: [1.0, 0.0, 1.0, 1.0, 0.0, 1.0, 1.0, 0.0, 1.0, 1.0,
      0.0, 1.0, 1.0, 0.0, 1.0, 1.0, 0.0, 1.0, 1.0, 0.0, 1.0, 1.0, 0.0, 1.0, 1.0, 0.0, 1.0, 1.0, 0.0, 1.0,
      1.0, 0.0, 1.0, 1.0, 0.0, 1.0]}
  y_pred: {tensor: [3, 6]}
