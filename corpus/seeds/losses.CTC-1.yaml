format: 1
target: keras.losses.CTC
init:
  reduction: none
  dtype: bfloat16
call:
  y_true: {tensor: [3, 2, 2], dtype: int32, values: [1, 0, 3, 0, 2, 0, 1, 0, 3, 0, 2, 0]}
  y_pred: {tensor: [3, 1, 5], static: [null, 1, 5]}
  sample_weight: {tensor: [3], fill: zeros, static: [null]}
