format: 1
target: keras.metrics.MeanIoU
init:
  num_classes: 3
  sparse_y_true: false
  axis: -1
call:
  y_true: {tensor: [2, 5, 3, 3]}
  y_pred: {tensor: [2, 5, 3], dtype: int32, values: [1, 2, 0, 2, 0, 1, 1, 1, 2, 0, 2, 0, 2, 2, 1, 0, 0,
      1, 0, 0, 0, 1, 2, 0, 2, 1, 0, 2, 2, 0]}
