format: 1
target: keras.losses.sparse_categorical_focal_crossentropy
call:
  y_true: {tensor: [2, 5], dtype: int32, values: [0, 0, 0, 0, 0, 0, -1, 0, -1, 0], static: [null, 5]}
  y_pred: {tensor: [2, 5, 3], static: [null, 5, 3]}
  alpha: [0.16, 0.0, 0.37]
  gamma: 2.9
  from_logits: true
  ignore_class: -1
  axis: 2
