# On Keras 3.16.0, expect: wrong-value on numpy
# The loss of a large logit is capped near 16.
format: 1
target: keras.losses.binary_crossentropy
call:
  y_true: {tensor: [1, 1], values: [0.0]}
  y_pred: {tensor: [1, 1], values: [150.0]}
  from_logits: true
