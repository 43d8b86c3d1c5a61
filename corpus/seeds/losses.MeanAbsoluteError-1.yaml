format: 1
target: keras.losses.MeanAbsoluteError
call:
  y_true: {tensor: [2, 3, 1], dtype: int32}
  y_pred: {tensor: [2, 3]}
  sample_weight: {tensor: []}
