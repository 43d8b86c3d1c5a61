format: 1
target: keras.metrics.KLDivergence
call:
  y_true: {tensor: [2, 4], static: [null, 4]}
  y_pred: {tensor: [2, 4], static: [null, 4]}
  sample_weight: {tensor: [1]}
