format: 1
target: keras.layers.RNN
init:
  cell: {object: keras.layers.GRUCell, init: {units: 2}}
  return_sequences: true
  return_state: false
  go_backwards: true
  zero_output_for_mask: true
call:
  sequences: {tensor: [2, 2, 1]}
  initial_state:
  - {tensor: [2, 2]}
  mask: {tensor: [2, 2, 2], dtype: bool}
  training: true
