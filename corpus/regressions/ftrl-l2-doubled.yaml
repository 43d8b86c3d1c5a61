# On Keras 3.16.0, expect: wrong-value on jax, numpy, tensorflow, torch
# The L2 strength counts twice as much as in the docstring's update rule.
format: 1
target: keras.optimizers.Ftrl
init: {learning_rate: 1.0, l2_regularization_strength: 1.0}
prepare:
  build: [{tensor: [], values: [0.0]}]
call:
  grads: [{tensor: [], values: [1.0]}]
