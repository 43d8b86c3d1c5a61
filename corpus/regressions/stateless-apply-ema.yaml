# On Keras 3.16.0, expect: wrong-value on torch
# `stateless_apply` does not overwrite with the moving average.
format: 1
target: keras.optimizers.SGD
init:
  use_ema: true
  ema_overwrite_frequency: 1
prepare:
  build:
  - {tensor: [], values: [1.0]}
call:
  grads:
  - {tensor: [], values: [1.0]}
then:
- grads:
  - {tensor: [], values: [1.0]}
