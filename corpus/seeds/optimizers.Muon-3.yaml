format: 1
target: keras.optimizers.Muon
init:
  learning_rate: 0.05
  adam_beta_2: 0.1
  use_ema: false
  ema_momentum: 0.35
  exclude_layers: [output_dense]
  ns_steps: 4
  nesterov: true
prepare:
  build:
  - {tensor: [1, 4]}
  - {tensor: [5, 3], fill: tiny}
call:
  grads:
  - {tensor: [1, 4]}
  - {tensor: [5, 3], fill: some_zeros}
then:
- grads:
  - {tensor: [1, 4]}
  - {tensor: [5, 3]}
- grads:
  - {tensor: [1, 4], fill: ties}
  - {tensor: [5, 3]}
