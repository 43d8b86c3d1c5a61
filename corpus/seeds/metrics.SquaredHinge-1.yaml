format: 1
target: keras.metrics.SquaredHinge
call:
  y_true: {tensor: [2, 5], dtype: bfloat16, values: [1.0, 1.0, 1.0, 1.0, 1.0, 1.0, -1.0, -1.0, 1.0, 1.0]}
  y_pred: {tensor: [2, 5]}
  sample_weight: {tensor: []}
