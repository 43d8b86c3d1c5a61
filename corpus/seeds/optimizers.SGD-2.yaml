format: 1
target: keras.optimizers.SGD
init:
  learning_rate: 0.9
  momentum: 0.57
  nesterov: true
  weight_decay: 0.16
  ema_momentum: 0.0
  ema_overwrite_frequency: 2
  loss_scale_factor: 8.0
prepare:
  build:
  - {tensor: [2, 1, 3], fill: large}
  - {tensor: []}
call:
  grads:
  - {tensor: [2, 1, 3]}
  - {tensor: []}
then:
- grads:
  - {tensor: [2, 1, 3], fill: ones}
  - {tensor: [], fill: some_zeros}
- grads:
  - {tensor: [2, 1, 3], fill: signed}
  - {tensor: [], fill: negative}
