format: 1
target: keras.metrics.FBetaScore
init:
  average: micro
call:
  y_true: {tensor: [3, 4], values: [1.0, 1.0, 0.0, 0.0, 1.0, 0.0, 1.0, 1.0, 0.0, 1.0, 0.0, 0.0]}
  y_pred: {tensor: [3, 4]}
