format: 1
target: keras.optimizers.schedules.CosineDecay
init:
  initial_learning_rate: 0
  decay_steps: 3
  alpha: 0.0
  warmup_target: 0.05
  warmup_steps: 2
call:
  step: {tensor: [], dtype: int32, values: [0]}
then:
- step: {tensor: [], dtype: int32, values: [1]}
