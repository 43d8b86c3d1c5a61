format: 1
target: keras.metrics.SparseCategoricalCrossentropy
init:
  axis: 1
call:
  y_true: {tensor: [5, 1], dtype: int32, values: [0, 1, 0, 1, 0]}
  y_pred: {tensor: [5, 2], dtype: float16, values: [1.0, 0.0, 1.0, 0.0, 0.0, 1.0, 0.0, 1.0, 1.0, 0.0]}
  sample_weight: {tensor: [5], dtype: float16, fill: tiny}
