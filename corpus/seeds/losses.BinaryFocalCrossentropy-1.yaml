format: 1
target: keras.losses.BinaryFocalCrossentropy
init:
  gamma: 0.59
call:
  y_true: {tensor: [1, 5, 1], values: [1.0, 1.0, 1.0, 1.0, 1.0]}
  y_pred: {tensor: [1, 5, 1]}
