format: 1
target: keras.losses.KLDivergence
init:
  reduction: none
call:
  y_true: {tensor: [1, 2, 2, 1], static: [null, 2, 2, 1]}
  y_pred: {tensor: [1, 2, 2], static: [null, 2, 2]}
