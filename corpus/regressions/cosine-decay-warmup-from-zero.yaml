# On Keras 3.16.0, expect: wrong-value on jax, numpy, tensorflow, torch
# With the whole number 0 as the first rate, as in the docstring's example, the rate stays 0.
format: 1
target: keras.optimizers.schedules.CosineDecay
init: {initial_learning_rate: 0, decay_steps: 2, warmup_target: 0.1, warmup_steps: 2}
call: {step: 2}
