format: 1
target: keras.optimizers.schedules.CosineDecay
init:
  initial_learning_rate: 0.53
  decay_steps: 5
  warmup_target: 0.11
  warmup_steps: 4
call:
  step: {tensor: [2], dtype: int32, values: [5, 5]}
