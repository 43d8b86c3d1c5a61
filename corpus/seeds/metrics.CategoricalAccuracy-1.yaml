format: 1
target: keras.metrics.CategoricalAccuracy
call:
  y_true: {tensor: [2, 5], dtype: bfloat16, values: [0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0]}
  y_pred: {tensor: [2, 5]}
  sample_weight: {tensor: []}
