format: 1
target: keras.metrics.TrueNegatives
init:
  thresholds: [0.25, 0.5, 0.75]
call:
  y_true: {tensor: [2], values: [1.0, 1.0]}
  y_pred: {tensor: [2], fill: ties}
