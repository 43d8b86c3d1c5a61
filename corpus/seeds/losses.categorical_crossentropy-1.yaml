format: 1
target: keras.losses.categorical_crossentropy
call:
  y_true: {tensor: [7, 3], values: [0.0, 0.0, 1.0, 0.0, 1.0, 0.0, 0.0, 1.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0,
      1.0, 0.0, 1.0, 0.0, 0.0, 1.0, 0.0], static: [null, 3]}
  y_pred: {tensor: [3], fill: zeros}
  from_logits: true
  label_smoothing: 1.0
