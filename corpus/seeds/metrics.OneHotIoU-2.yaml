format: 1
target: keras.metrics.OneHotIoU
init:
  num_classes: 1
  target_class_ids: [0]
  axis: 1
call:
  y_true: {tensor: [5, 1], fill: zeros, static: [null, 1]}
  y_pred: {tensor: [5, 1], fill: zeros, static: [null, 1], keras_mask: {tensor: [5], dtype: bool, fill: zeros,
      static: [null]}}
