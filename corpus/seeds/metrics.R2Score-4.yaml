format: 1
target: keras.metrics.R2Score
init:
  num_regressors: 3
call:
  y_true: {tensor: [4, 3]}
  y_pred: {tensor: [4, 3], dtype: float16, fill: tiny, keras_mask: {tensor: [4], dtype: bool, fill: ones}}
  sample_weight: {tensor: [4]}
