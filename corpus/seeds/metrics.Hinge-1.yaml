format: 1
target: keras.metrics.Hinge
call:
  y_true: {tensor: [1], values: [1.0]}
  y_pred: {tensor: [1, 1]}
