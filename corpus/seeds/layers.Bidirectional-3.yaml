format: 1
target: keras.layers.Bidirectional
init:
  layer: {object: keras.layers.GRU, init: {units: 2, activation: tanh, use_bias: false, return_sequences: true,
      return_state: false, unroll: true}}
  merge_mode: ave
call:
  sequences: {tensor: [2, 3, 2], fill: signed}
  initial_state:
  - {tensor: [2, 2]}
  - {tensor: [2, 2], fill: ones}
