format: 1
target: keras.optimizers.Ftrl
init:
  learning_rate: 0.56
  initial_accumulator_value: 0.32
  l1_regularization_strength: -1.0
  l2_shrinkage_regularization_strength: 0.0
  beta: 0.0
  ema_momentum: 0.84
  ema_overwrite_frequency: 2
  loss_scale_factor: 2.1
  gradient_accumulation_steps: 2
prepare:
  build:
  - {tensor: [3, 5, 2]}
  - {tensor: [4, 5, 3]}
call:
  grads:
  - {tensor: [3, 5, 2], fill: halves}
  - {tensor: [4, 5, 3]}
