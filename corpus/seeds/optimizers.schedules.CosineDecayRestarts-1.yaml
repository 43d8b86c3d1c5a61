format: 1
target: keras.optimizers.schedules.CosineDecayRestarts
init:
  initial_learning_rate: 0.84
  first_decay_steps: 0
  alpha: 1.0
call:
  step: 12
