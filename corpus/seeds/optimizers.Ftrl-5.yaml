format: 1
target: keras.optimizers.Ftrl
init:
  learning_rate: 0.13
  learning_rate_power: -0.78
  l1_regularization_strength: 0.14
  l2_regularization_strength: -1.0
  l2_shrinkage_regularization_strength: 0.5
  beta: 0.69
  ema_overwrite_frequency: 3
  loss_scale_factor: 4.5
prepare:
  build:
  - {tensor: [5, 1, 5], fill: tiny}
  - {tensor: [5, 4], fill: ties}
call:
  grads:
  - {tensor: [5, 1, 5]}
  - {tensor: [5, 4]}
