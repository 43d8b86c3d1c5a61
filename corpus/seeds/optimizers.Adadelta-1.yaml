format: 1
target: keras.optimizers.Adadelta
init:
  use_ema: true
prepare:
  build:
  - {tensor: [5], fill: ties}
  - {tensor: [2, 4, 5], fill: ties}
call:
  grads:
  - {tensor: [5], fill: ties}
  - {tensor: [2, 4, 5], fill: ties}
then:
- grads:
  - {tensor: [5], fill: ones}
  - {tensor: [2, 4, 5]}
- grads:
  - {tensor: [5]}
  - {tensor: [2, 4, 5]}
- grads:
  - {tensor: [5]}
  - {tensor: [2, 4, 5], fill: negative}
