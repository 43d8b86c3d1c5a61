format: 1
target: keras.metrics.R2Score
init:
  num_regressors: 3
call:
  y_true: {tensor: [5, 3, 1], dtype: int32}
  y_pred: {tensor: [5, 3], dtype: bfloat16}
