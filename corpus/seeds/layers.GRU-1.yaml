format: 1
target: keras.layers.GRU
init:
  units: 2
  recurrent_activation: elu
  bias_constraint: {object: keras.constraints.MaxNorm, init: {max_value: 1}}
  recurrent_dropout: 0.038
  return_sequences: false
  return_state: true
  go_backwards: true
  unroll: false
  use_cudnn: auto
call:
  sequences: {tensor: [5, 1, 5]}
  initial_state: {tensor: [5, 2], fill: some_zeros}
  mask: {tensor: [5, 1], dtype: bool, fill: ones}
