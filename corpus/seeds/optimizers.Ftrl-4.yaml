format: 1
target: keras.optimizers.Ftrl
init:
  learning_rate: 0.75
  learning_rate_power: 1.0
  initial_accumulator_value: 0.34
  weight_decay: 0.49
  global_clipnorm: 0.62
  ema_overwrite_frequency: 2
prepare:
  build:
  - {tensor: [4], fill: ties}
  - {tensor: [5, 3], fill: signed}
call:
  grads:
  - {tensor: [4]}
  - {tensor: [5, 3]}
