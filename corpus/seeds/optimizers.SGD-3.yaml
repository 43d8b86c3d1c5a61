format: 1
target: keras.optimizers.SGD
init:
  learning_rate: 0.05
  momentum: -1.0
  nesterov: false
  clipnorm: 0.42
  ema_overwrite_frequency: 3
prepare:
  build:
  - {tensor: [5, 2, 5, 4]}
  - {tensor: [4, 5, 2]}
  - {tensor: [], fill: ones}
call:
  grads:
  - {tensor: [5, 2, 5, 4]}
  - {tensor: [4, 5, 2], fill: ones}
  - {tensor: []}
