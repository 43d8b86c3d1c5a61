format: 1
target: keras.losses.binary_crossentropy
call:
  y_true: {tensor: [5, 2, 1], values: [0.0, 1.0, 0.0, 1.0, 1.0, 1.0, 0.0, 0.0, 0.0, 1.0]}
  y_pred: {tensor: [5, 2, 1]}
  from_logits: true
  label_smoothing: 0.12
  axis: 2
