format: 1
target: keras.losses.Huber
init:
  delta: -1.0
call:
  y_true: {tensor: [4, 3], dtype: bfloat16, fill: ones, static: [null, 3]}
  y_pred: {tensor: [4, 3], dtype: bfloat16, fill: ones, static: [null, 3]}
