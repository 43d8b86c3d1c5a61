# On Keras 3.16.0, expect: wrong-value on jax, numpy, tensorflow, torch
# The moving average overwrites the variable at step 5, which only accumulates.
format: 1
target: keras.optimizers.SGD
init:
  learning_rate: 1.0
  use_ema: true
  ema_overwrite_frequency: 3
  gradient_accumulation_steps: 2
prepare:
  build: [{tensor: [], values: [0.0]}]
call: &step
  grads: [{tensor: [], values: [1.0]}]
then: [*step, *step, *step, *step]
