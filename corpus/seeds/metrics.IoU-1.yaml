format: 1
target: keras.metrics.IoU
init:
  num_classes: 2
  target_class_ids: [1]
  dtype: float32
  ignore_class: 0
  axis: -3
call:
  y_true: {tensor: [2, 3, 1], dtype: int32, values: [1, 0, 1, 0, 0, 1]}
  y_pred: {tensor: [2, 3, 1], dtype: int32, values: [1, 0, 0, 0, 1, 1]}
  sample_weight: {tensor: [2, 3, 1], values: [3.0, 3.0, 1.0, 3.0, 4.0, 1.0]}
