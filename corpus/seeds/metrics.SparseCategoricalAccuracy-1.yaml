format: 1
target: keras.metrics.SparseCategoricalAccuracy
call:
  y_true: {tensor: [2, 1], dtype: int32, values: [4, 1]}
  y_pred: {tensor: [2, 5], fill: some_zeros}
  sample_weight: {tensor: []}
