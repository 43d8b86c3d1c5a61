format: 1
target: keras.optimizers.Lamb
init:
  learning_rate: 0.6
  beta_2: 0.15
  epsilon: 0.013
prepare:
  build:
  - {tensor: [1, 5, 2]}
  - {tensor: [2, 4]}
call:
  grads:
  - {tensor: [1, 5, 2]}
  - {tensor: [2, 4]}
then:
- grads:
  - {tensor: [1, 5, 2], fill: large}
  - {tensor: [2, 4]}
- grads:
  - {tensor: [1, 5, 2]}
  - {tensor: [2, 4]}
- grads:
  - {tensor: [1, 5, 2], fill: signed}
  - {tensor: [2, 4]}
- grads:
  - {tensor: [1, 5, 2]}
  - {tensor: [2, 4]}
