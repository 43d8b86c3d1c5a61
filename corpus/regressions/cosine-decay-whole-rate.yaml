# On Keras 3.16.0, expect: backend-error on tensorflow
# A warm-up from the whole number 0 fails.
format: 1
target: keras.optimizers.schedules.CosineDecay
init:
  initial_learning_rate: 0
  decay_steps: 1
  warmup_target: 1.0
  warmup_steps: 1
call:
  step: {tensor: [], dtype: int32, values: [0]}
