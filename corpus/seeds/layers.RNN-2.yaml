format: 1
target: keras.layers.RNN
init:
  cell: {object: keras.layers.GRUCell, init: {units: 4}}
  return_sequences: true
  return_state: true
  go_backwards: true
  unroll: true
call:
  sequences: {tensor: [1, 5, 5], fill: ties}
  mask: {tensor: [1, 5], dtype: bool}
