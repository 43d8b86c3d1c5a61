format: 1
target: keras.metrics.RootMeanSquaredError
call:
  y_true: {tensor: [7, 1]}
  y_pred: {tensor: [7, 1]}
