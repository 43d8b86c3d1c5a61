format: 1
target: keras.optimizers.Adamax
init:
  global_clipnorm: 1.7
  ema_momentum: 0.99
  ema_overwrite_frequency: 3
  gradient_accumulation_steps: 3
prepare:
  build:
  - {tensor: [2, 4, 5, 4]}
  - {tensor: []}
call:
  grads:
  - {tensor: [2, 4, 5, 4]}
  - {tensor: []}
then:
- grads:
  - {tensor: [2, 4, 5, 4]}
  - {tensor: []}
- grads:
  - {tensor: [2, 4, 5, 4]}
  - {tensor: []}
- grads:
  - {tensor: [2, 4, 5, 4], fill: tiny}
  - {tensor: []}
