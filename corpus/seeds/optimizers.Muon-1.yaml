format: 1
target: keras.optimizers.Muon
init:
  learning_rate: 0.84
  adam_weight_decay: null
  clipvalue: 2.0
  ema_momentum: 0.61
  ema_overwrite_frequency: 3
  nesterov: false
prepare:
  build:
  - {tensor: [3, 4]}
  - {tensor: [5, 3, 1]}
call:
  grads:
  - {tensor: [3, 4]}
  - {tensor: [5, 3, 1], fill: ones}
then:
- grads:
  - {tensor: [3, 4]}
  - {tensor: [5, 3, 1]}
- grads:
  - {tensor: [3, 4], fill: tiny}
  - {tensor: [5, 3, 1], fill: ones}
- grads:
  - {tensor: [3, 4], fill: negative}
  - {tensor: [5, 3, 1]}
- grads:
  - {tensor: [3, 4]}
  - {tensor: [5, 3, 1], fill: tiny}
