format: 1
target: keras.losses.SparseCategoricalFocalCrossentropy
init:
  alpha: [0.0, 0.71]
  gamma: 4.0
  from_logits: true
  ignore_class: 1
  axis: 1
  reduction: none
call:
  y_true: {tensor: [5], dtype: uint8, values: [1, 1, 1, 0, 1]}
  y_pred: {tensor: [5, 4]}
