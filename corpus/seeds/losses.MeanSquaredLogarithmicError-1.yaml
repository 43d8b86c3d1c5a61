format: 1
target: keras.losses.MeanSquaredLogarithmicError
init:
  reduction: sum
call:
  y_true: {tensor: [2], fill: zeros}
  y_pred: {tensor: [2, 1]}
  sample_weight: {tensor: [2]}
