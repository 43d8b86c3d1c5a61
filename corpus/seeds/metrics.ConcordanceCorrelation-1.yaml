format: 1
target: keras.metrics.ConcordanceCorrelation
init:
  axis: {tuple: [1]}
call:
  y_true: {tensor: [1, 5], fill: ones}
  y_pred: {tensor: [1, 5], fill: ones}
  sample_weight: {tensor: [1], fill: ones}
