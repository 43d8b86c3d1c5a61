format: 1
target: keras.losses.binary_focal_crossentropy
call:
  y_true: {tensor: [1, 3], dtype: float16, values: [1.0, 0.0, 1.0]}
  y_pred: {tensor: [1, 3], dtype: float16}
  apply_class_balancing: true
  alpha: 1.0
