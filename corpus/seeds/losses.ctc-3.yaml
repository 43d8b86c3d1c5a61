format: 1
target: keras.losses.ctc
call:
  y_true: {tensor: [4, 2], dtype: uint8, values: [1, 0, 3, 0, 3, 1, 3, 2], static: [null, null]}
  y_pred: {tensor: [4, 3, 4, 2], fill: tiny}
