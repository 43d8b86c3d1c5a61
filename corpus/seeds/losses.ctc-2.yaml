format: 1
target: keras.losses.ctc
call:
  y_true: {tensor: [1, 5], dtype: int32, values: [1, 1, 0, 0, 0], static: [null, null]}
  y_pred: {tensor: [1, 4, 3], fill: signed, static: [null, null, 3]}
