format: 1
target: keras.layers.SimpleRNN
init:
  units: 3
  return_sequences: true
  go_backwards: false
  seed: 5
call:
  sequences: {tensor: [5, 1, 3], fill: ties, static: [null, 1, 3], keras_mask: {tensor: [5, 1], dtype: bool,
      fill: ones, static: [null, 1]}}
  initial_state:
  - {tensor: [5, 3], static: [null, 3]}
chain:
- {object: keras.layers.GRU, init: {units: 4, activation: {function: keras.activations.softsign}, return_sequences: true,
    unroll: true, reset_after: false}}
- {object: keras.layers.Masking}
- {object: keras.layers.Dropout, init: {rate: 1.0}}
