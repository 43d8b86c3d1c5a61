format: 1
target: keras.optimizers.Muon
init:
  adam_beta_1: 0.17
  adam_beta_2: {tensor: [2]}
  clipvalue: 2.0
  exclude_layers: [variable]
prepare:
  build:
  - {tensor: [4, 3]}
  - {tensor: [], fill: halves}
  - {tensor: [2, 5], fill: signed}
call:
  grads:
  - {tensor: [4, 3], fill: ones}
  - {tensor: [], fill: negative}
  - {tensor: [2, 5], fill: signed}
