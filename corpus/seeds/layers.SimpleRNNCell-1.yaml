format: 1
target: keras.layers.SimpleRNNCell
init:
  units: 3
  activation: {function: keras.activations.relu}
  use_bias: false
  bias_regularizer: {object: keras.regularizers.L1L2, init: {l1: 0.1}}
  dropout: 0.23
  seed: 4
call:
  sequence: {tensor: [3, 1], fill: tiny}
  states: {tensor: [3, 3], fill: zeros}
  training: true
