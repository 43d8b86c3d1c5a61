format: 1
target: keras.optimizers.ScheduleFreeAdamW
init:
  learning_rate: {object: keras.optimizers.schedules.PiecewiseConstantDecay, init: {boundaries: [2, 7],
      values: [0.53, 0.65, 0.81]}}
  beta_1: 0.96
  beta_2: {tensor: []}
  epsilon: 0.1
  warmup_steps: 2
  ema_momentum: 0.01
  ema_overwrite_frequency: 3
  gradient_accumulation_steps: 3
prepare:
  build:
  - {tensor: [2, 3]}
call:
  grads:
  - {tensor: [2, 3]}
then:
- grads:
  - {tensor: [2, 3], fill: signed}
- grads:
  - {tensor: [2, 3]}
