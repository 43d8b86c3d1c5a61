format: 1
target: keras.losses.SparseCategoricalCrossentropy
init:
  from_logits: false
  ignore_class: 1
  label_smoothing: 0.85
call:
  y_true: {tensor: [3], dtype: int32, values: [1, 1, 0]}
  y_pred: {tensor: [3, 3], values: [1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 1.0, 0.0, 0.0]}
