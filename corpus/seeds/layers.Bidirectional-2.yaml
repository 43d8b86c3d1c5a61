format: 1
target: keras.layers.Bidirectional
init:
  layer: {object: keras.layers.GRU, init: {units: 2, activation: tanh, use_bias: false, return_sequences: true,
      return_state: false, unroll: true}}
  merge_mode: ave
call:
  sequences: {tensor: [5, 3, 1]}
  initial_state:
  - {tensor: [5, 2]}
  - {tensor: [5, 2], fill: ones}
  mask: {tensor: [5, 2], dtype: bool, fill: zeros}
