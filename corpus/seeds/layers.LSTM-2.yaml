format: 1
target: keras.layers.LSTM
init:
  units: 4
  activation: gelu
  recurrent_activation: {function: keras.activations.softsign}
  use_bias: false
  dropout: 0.24
  seed: 4
  return_sequences: false
  go_backwards: true
call:
  sequences: {tensor: [1, 4, 5]}
  initial_state:
  - {tensor: [2, 4]}
  - {tensor: [1, 4]}
  training: true
