format: 1
target: keras.metrics.BinaryIoU
call:
  y_true: {tensor: [2, 1], dtype: bfloat16, values: [0.0, 1.0]}
  y_pred: {tensor: [2, 1], dtype: bfloat16}
  sample_weight: {tensor: [2, 1], values: [0.0, 3.0]}
