format: 1
target: keras.losses.binary_crossentropy
call:
  y_true: {tensor: [5, 1], values: [0.0, 0.0, 1.0, 0.0, 0.0]}
  y_pred: {tensor: [3, 1, 1]}
  label_smoothing: 0.28
