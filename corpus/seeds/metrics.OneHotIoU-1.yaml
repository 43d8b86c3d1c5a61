format: 1
target: keras.metrics.OneHotIoU
init:
  num_classes: 4
  target_class_ids: [4, 2]
  dtype: float16
  ignore_class: 0
call:
  y_true: {tensor: [2, 4]}
  y_pred: {tensor: [2, 4]}
  sample_weight: {tensor: [2], values: [1.0, 1.0]}
