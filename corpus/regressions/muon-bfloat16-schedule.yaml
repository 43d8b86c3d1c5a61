# On Keras 3.16.0, expect: backend-error on tensorflow
# A schedule fails on bfloat16 variables.
format: 1
target: keras.optimizers.Muon
init:
  learning_rate: {object: keras.optimizers.schedules.InverseTimeDecay, init: {initial_learning_rate: 1.0,
      decay_steps: 1, decay_rate: 1.0}}
prepare:
  build:
  - {tensor: [1, 1], dtype: bfloat16, values: [1.0]}
call:
  grads:
  - {tensor: [1, 1], dtype: bfloat16, values: [1.0]}
