format: 1
target: keras.losses.MeanSquaredError
call:
  y_true: {tensor: [1, 2, 3], dtype: bfloat16}
  y_pred: {tensor: [1, 2, 3], fill: zeros}
  sample_weight: {tensor: [1, 2]}
