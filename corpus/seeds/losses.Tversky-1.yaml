format: 1
target: keras.losses.Tversky
init:
  alpha: 0.28
  beta: 0.91
  axis: {tuple: [-1]}
call:
  y_true: {tensor: [2, 4], values: [0.0, 1.0, 1.0, 1.0, 0.0, 0.0, 0.0, 0.0]}
  y_pred: {tensor: [2, 4]}
