format: 1
target: keras.metrics.R2Score
init:
  num_regressors: 1
call:
  y_true: {tensor: [3]}
  y_pred: {tensor: [3], dtype: float16, fill: tiny}
  sample_weight: {tensor: [3], dtype: float16}
