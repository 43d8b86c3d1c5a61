format: 1
target: keras.metrics.PrecisionAtRecall
init:
  recall: -1.0
call:
  y_true: {tensor: [3, 2], dtype: bool, values: [true, true, false, false, false, true]}
  y_pred: {tensor: [3, 2], dtype: bool, values: [false, true, false, false, false, false]}
  sample_weight: {tensor: [3, 2]}
