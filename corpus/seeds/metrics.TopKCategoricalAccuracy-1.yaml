format: 1
target: keras.metrics.TopKCategoricalAccuracy
init:
  k: 2
call:
  y_true: {tensor: [1, 3, 5], dtype: bfloat16, values: [0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0,
      0.0, 0.0, 1.0, 0.0, 0.0], static: [null, 3, 5]}
  y_pred: {tensor: [1, 3, 5], dtype: bfloat16, static: [null, 3, 5]}
  sample_weight: {tensor: [1], static: [null]}
