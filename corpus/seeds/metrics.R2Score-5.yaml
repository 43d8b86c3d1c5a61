format: 1
target: keras.metrics.R2Score
call:
  y_true: {tensor: [2, 3]}
  y_pred: {tensor: [2, 1], fill: ties, static: [null, 1]}
  sample_weight: {tensor: [2], fill: ones, static: [null]}
