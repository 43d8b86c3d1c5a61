format: 1
target: keras.metrics.MeanSquaredError
call:
  y_true: {tensor: [5, 1, 1]}
  y_pred: {tensor: [5, 1, 1], fill: large}
