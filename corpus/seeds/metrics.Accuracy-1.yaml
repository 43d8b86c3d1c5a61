format: 1
target: keras.metrics.Accuracy
call:
  y_true: {tensor: [2, 3, 1], fill: ones}
  y_pred: {tensor: [2, 3], dtype: int16}
then:
- y_true: {tensor: [4, 3, 1], fill: ones}
  y_pred: {tensor: [4, 3], dtype: int16}
