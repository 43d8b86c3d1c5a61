format: 1
target: keras.metrics.R2Score
init:
  num_regressors: -2
call:
  y_true: {tensor: [6, 7]}
  y_pred: {tensor: [6, 7], dtype: float16, fill: tiny, keras_mask: {tensor: [6], dtype: bool, fill: ones}}
  sample_weight: {tensor: [6], dtype: float16}
