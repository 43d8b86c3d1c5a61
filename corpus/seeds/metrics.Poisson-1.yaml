format: 1
target: keras.metrics.Poisson
call:
  y_true: {tensor: [3, 4]}
  y_pred: {tensor: [3, 5]}
