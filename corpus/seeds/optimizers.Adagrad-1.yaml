format: 1
target: keras.optimizers.Adagrad
init:
  learning_rate: 0.05
  initial_accumulator_value: -1.0
  ema_momentum: 0.3
  loss_scale_factor: 0.5
prepare:
  build:
  - {tensor: [2, 5]}
call:
  grads:
  - {tensor: [2, 5]}
