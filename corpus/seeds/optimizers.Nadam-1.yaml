format: 1
target: keras.optimizers.Nadam
init:
  learning_rate: {object: keras.optimizers.schedules.PolynomialDecay, init: {initial_learning_rate: 0.9,
      decay_steps: 5, end_learning_rate: 0.0036, power: 2.9, cycle: true}}
  clipnorm: 0.81
  ema_momentum: 0.26
  ema_overwrite_frequency: 3
prepare:
  build:
  - {tensor: [4, 1, 5, 1]}
call:
  grads:
  - {tensor: [4, 1, 5, 1]}
then:
- grads:
  - {tensor: [4, 1, 5, 1]}
- grads:
  - {tensor: [4, 1, 5, 1]}
- grads:
  - {tensor: [4, 1, 5, 1]}
- grads:
  - {tensor: [4, 1, 5, 1]}
- grads:
  - {tensor: [4, 1, 5, 1]}
