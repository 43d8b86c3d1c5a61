format: 1
target: keras.metrics.SparseTopKCategoricalAccuracy
init:
  k: 4
call:
  y_true: {tensor: [5], dtype: int32, values: [3, 2, 3, 1, 1], static: [null]}
  y_pred: {tensor: [5, 4], fill: some_zeros, static: [null, 4]}
  sample_weight: {tensor: [], fill: tiny}
