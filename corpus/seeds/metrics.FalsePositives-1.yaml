format: 1
target: keras.metrics.FalsePositives
call:
  y_true: {tensor: [4, 4, 1], dtype: int64, values: [0, 0, 1, 1, 0, 0, 1, 0, 0, 0, 0, 1, 1, 1, 0, 0]}
  y_pred: {tensor: [4, 4]}
  sample_weight: {tensor: [4, 4, 1]}
