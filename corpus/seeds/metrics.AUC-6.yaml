format: 1
target: keras.metrics.AUC
init:
  multi_label: true
  label_weights: [3.0, 1.7, 1.4, 0.51]
call:
  y_true: {tensor: [5, 4], dtype: int32, values: [0, 0, 0, 1, 1, 1, 1, 0, 0, 1, 1, 0, 0, 0, 1, 1, 0, 0,
      0, 0]}
  y_pred: {tensor: [5, 4], fill: zeros}
