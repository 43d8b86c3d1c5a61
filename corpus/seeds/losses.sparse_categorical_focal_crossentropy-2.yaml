format: 1
target: keras.losses.sparse_categorical_focal_crossentropy
call:
  y_true: {tensor: [2, 2, 1], values: [3.0, 1.0, 3.0, 1.0], static: [null, null, 1]}
  y_pred: {tensor: [2, 2, 5], values: [1.0, 0.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0,
      0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0], static: [null, null, 5]}
  alpha: 0.0
  gamma: 3.3
  from_logits: false
