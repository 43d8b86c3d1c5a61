format: 1
target: keras.optimizers.Ftrl
init:
  learning_rate: {object: keras.optimizers.schedules.CosineDecayRestarts, init: {initial_learning_rate: 0.13,
      first_decay_steps: 1, t_mul: 2.4}}
  learning_rate_power: 0.0
  initial_accumulator_value: 0.35
  l1_regularization_strength: 0.39
  clipvalue: 0.99
  use_ema: true
prepare:
  build:
  - {tensor: [5, 3, 2, 3], fill: negative}
  - {tensor: [5], fill: signed}
  - {tensor: []}
call:
  grads:
  - {tensor: [5, 3, 2, 3]}
  - {tensor: [5]}
  - {tensor: [], fill: ones}
then:
- grads:
  - {tensor: [5, 3, 2, 3]}
  - {tensor: [5]}
  - {tensor: []}
