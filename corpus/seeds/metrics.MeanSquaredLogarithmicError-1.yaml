format: 1
target: keras.metrics.MeanSquaredLogarithmicError
call:
  y_true: {tensor: [6, 3, 2, 4], dtype: uint8, fill: signed}
  y_pred: {tensor: [4, 3, 2, 4], fill: ties}
  sample_weight: {tensor: [4, 3, 2, 1], fill: ties}
