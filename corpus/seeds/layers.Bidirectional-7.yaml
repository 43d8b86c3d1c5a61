format: 1
target: keras.layers.Bidirectional
init:
  layer: {object: keras.layers.LSTM, init: {units: 4, return_sequences: false, return_state: true, unroll: false}}
  merge_mode: ave
call:
  sequences: {tensor: [5, 3, 1]}
  initial_state:
  - {tensor: [5, 4]}
  - {tensor: [5, 4], fill: signed}
  - {tensor: [5, 4], fill: some_zeros}
  - {tensor: [5, 4]}
  mask: {tensor: [5, 3], dtype: bool, fill: zeros}
