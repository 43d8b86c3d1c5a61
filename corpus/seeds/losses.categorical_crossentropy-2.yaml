format: 1
target: keras.losses.categorical_crossentropy
call:
  y_true: {tensor: [4, 3], values: [0.0, 0.0, 1.0, 0.0, 1.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0]}
  y_pred: {tensor: [4, 3], values: [0.667, 0.333, 0.0, 0.5, 0.5, 0.0, 0.2, 0.2, 0.6, 0.5, 0.0, 0.5], keras_mask: {
      tensor: [4], dtype: bool, fill: ones}}
  from_logits: true
