format: 1
target: keras.metrics.MeanAbsoluteError
call:
  y_true: {tensor: [3], fill: halves}
  y_pred: {tensor: [3], static: [null]}
