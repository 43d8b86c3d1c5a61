format: 1
target: keras.optimizers.Adafactor
init:
  learning_rate: 0.45
  ema_momentum: 0.074
prepare:
  build:
  - {tensor: [4], fill: zeros}
call:
  grads:
  - {tensor: [2, 4], fill: zeros}
