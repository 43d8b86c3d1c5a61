# On Keras 3.16.0, expect: backend-error on tensorflow
# Logits with `axis=-2` raise.
format: 1
target: keras.ops.categorical_crossentropy
call:
  target: {tensor: [1, 1], values: [1.0]}
  output: {tensor: [1, 1], values: [1.0]}
  from_logits: true
  axis: -2
