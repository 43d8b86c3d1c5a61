format: 1
target: keras.losses.Huber
call:
  y_true: {tensor: [4, 3], dtype: bfloat16}
  y_pred: {tensor: [4, 3], dtype: bfloat16, fill: some_zeros}
