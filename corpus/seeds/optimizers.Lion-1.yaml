format: 1
target: keras.optimizers.Lion
init:
  learning_rate: {object: keras.optimizers.schedules.CosineDecay, init: {initial_learning_rate: 0.71,
      decay_steps: 4, alpha: 0.23, warmup_steps: 2}}
  clipnorm: 2.0
  use_ema: true
  ema_overwrite_frequency: 3
prepare:
  build:
  - {tensor: [2, 4, 1], fill: zeros}
  - {tensor: [2, 4, 3], fill: signed}
call:
  grads:
  - {tensor: [2, 4, 1]}
  - {tensor: [2, 4, 3], fill: signed}
then:
- grads:
  - {tensor: [2, 4, 1], fill: zeros}
  - {tensor: [2, 4, 3]}
- grads:
  - {tensor: [2, 4, 1], fill: tiny}
  - {tensor: [2, 4, 3]}
- grads:
  - {tensor: [2, 4, 1]}
  - {tensor: [2, 4, 3], fill: signed}
