format: 1
target: keras.losses.SparseCategoricalCrossentropy
init:
  from_logits: true
  ignore_class: 255
  reduction: mean_with_sample_weight
  axis: 1
  label_smoothing: 0.4
call:
  y_true: {tensor: [4], dtype: uint8, values: [255, 255, 255, 0]}
  y_pred: {tensor: [4, 2], values: [1.0, 0.0, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5], keras_mask: {tensor: [4],
      dtype: bool, fill: ones}}
  sample_weight: {tensor: [4]}
