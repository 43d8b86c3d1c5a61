format: 1
target: keras.optimizers.schedules.ExponentialDecay
init:
  initial_learning_rate: 0.05
  decay_steps: -1
  decay_rate: 0.84
call:
  step: {tensor: [], dtype: int32, values: [10]}
