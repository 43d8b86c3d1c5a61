format: 1
target: keras.optimizers.RMSprop
init:
  learning_rate: 0.05
  momentum: 0.48
  epsilon: 0.1
  centered: true
  clipvalue: 0.16
  ema_momentum: 0.32
  gradient_accumulation_steps: 2
prepare:
  build:
  - {tensor: [3, 2, 4]}
call:
  grads:
  - {tensor: [3, 2, 4], fill: zeros}
then:
- grads:
  - {tensor: [3, 2, 4], fill: negative}
- grads:
  - {tensor: [3, 2, 4]}
