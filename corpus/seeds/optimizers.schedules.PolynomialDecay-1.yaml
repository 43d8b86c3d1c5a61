format: 1
target: keras.optimizers.schedules.PolynomialDecay
init:
  initial_learning_rate: 0.32
  decay_steps: -1
  power: 2.8
  cycle: false
call:
  step: 16
