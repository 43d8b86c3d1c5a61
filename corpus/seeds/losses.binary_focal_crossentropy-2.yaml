format: 1
target: keras.losses.binary_focal_crossentropy
call:
  y_true: {tensor: [2, 4, 1], dtype: int32, fill: zeros}
  y_pred: {tensor: [2, 4, 1]}
  apply_class_balancing: false
  alpha: 1.0
  from_logits: true
  axis: 3
