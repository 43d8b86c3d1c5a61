format: 1
target: keras.optimizers.SGD
init:
  learning_rate: {object: keras.optimizers.schedules.PolynomialDecay, init: {initial_learning_rate: 0.05,
      decay_steps: 2, end_learning_rate: 0.044}}
  momentum: 0.68
prepare:
  build:
  - {tensor: [5]}
call:
  grads:
  - {tensor: [5]}
then:
- grads:
  - {tensor: [5]}
- grads:
  - {tensor: [5]}
