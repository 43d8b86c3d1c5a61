format: 1
target: keras.metrics.SparseTopKCategoricalAccuracy
init:
  k: 1
  from_sorted_ids: true
call:
  y_true: {tensor: [4, 5, 1], dtype: int32, values: [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
      0, 0, 0]}
  y_pred: {tensor: [4, 5, 2], dtype: int64, values: [3, 4, 4, 1, 3, 6, 4, 6, 3, 2, 2, 4, 0, 4, 6, 2, 2,
      6, 3, 1, 3, 3, 0, 3, 5, 0, 2, 4, 0, 6, 2, 1, 0, 5, 2, 2, 1, 4, 3, 3]}
