format: 1
target: keras.optimizers.schedules.InverseTimeDecay
init:
  initial_learning_rate: 0.9
  decay_steps: -1
  decay_rate: 0.83
  staircase: true
call:
  step: {tensor: [], dtype: int32, fill: some_zeros}
