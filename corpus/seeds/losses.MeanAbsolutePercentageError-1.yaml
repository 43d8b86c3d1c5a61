format: 1
target: keras.losses.MeanAbsolutePercentageError
call:
  y_true: {tensor: [2, 3, 1]}
  y_pred: {tensor: [2, 3], fill: signed, keras_mask: {tensor: [2], dtype: bool}}
