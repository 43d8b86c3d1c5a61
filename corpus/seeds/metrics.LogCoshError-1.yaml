format: 1
target: keras.metrics.LogCoshError
call:
  y_true: {tensor: [2, 3, 1], dtype: float16}
  y_pred: {tensor: [2, 3], static: [null, 3]}
