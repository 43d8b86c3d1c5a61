format: 1
target: keras.metrics.TruePositives
init:
  thresholds: [-1.0, 0.3]
call:
  y_true: {tensor: [1, 2, 3], dtype: bool, values: [false, true, true, false, true, true]}
  y_pred: {tensor: [1, 2, 3], keras_mask: {tensor: [1, 2], dtype: bool, fill: ones}}
  sample_weight: {tensor: [1, 2, 3], fill: some_zeros}
