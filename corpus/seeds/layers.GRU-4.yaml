format: 1
target: keras.layers.GRU
init:
  units: 1
  recurrent_activation: silu
  stateful: true
call:
  sequences: {tensor: [1, 5, 4]}
  initial_state:
  - {tensor: [2, 1, 1]}
  mask: {tensor: [1, 5], dtype: bool, fill: ones}
