format: 1
target: keras.metrics.PearsonCorrelation
call:
  y_true: {tensor: [2, 3]}
  y_pred: {tensor: [2, 4], static: [null, 4]}
