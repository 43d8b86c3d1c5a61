format: 1
target: keras.optimizers.schedules.CosineDecay
init:
  initial_learning_rate: 0.05
  decay_steps: -1
  warmup_target: 0.05
  warmup_steps: 2
call:
  step: 12
