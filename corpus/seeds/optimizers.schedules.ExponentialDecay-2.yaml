format: 1
target: keras.optimizers.schedules.ExponentialDecay
init:
  initial_learning_rate: 0.81
  decay_steps: 3
  decay_rate: 0.21
  staircase: true
call:
  step: 5
then:
- step: 14
