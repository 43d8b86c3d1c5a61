format: 1
target: keras.optimizers.SGD
init:
  learning_rate: {object: keras.optimizers.schedules.InverseTimeDecay, init: {initial_learning_rate: 0.54,
      decay_steps: 5, decay_rate: 0.39, staircase: true}}
  momentum: 0.69
  use_ema: true
  gradient_accumulation_steps: 2
prepare:
  build:
  - {tensor: [2, 4, 3], fill: zeros}
call:
  grads:
  - {tensor: [2, 4, 3], fill: signed}
then:
- grads:
  - {tensor: [2, 4, 3], fill: some_zeros}
- grads:
  - {tensor: [2, 4, 3]}
