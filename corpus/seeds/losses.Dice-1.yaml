format: 1
target: keras.losses.Dice
init:
  axis: {tuple: [-1]}
call:
  y_true: {tensor: [4, 3], values: [0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 1.0, 0.0, 0.0, 1.0, 0.0]}
  y_pred: {tensor: [4, 3], dtype: bfloat16, fill: zeros}
