format: 1
target: keras.metrics.MeanAbsolutePercentageError
call:
  y_true: {tensor: [2, 5, 3, 1]}
  y_pred: {tensor: [2, 5, 3]}
