format: 1
target: keras.layers.GRU
init:
  units: 5
  recurrent_activation: {function: keras.activations.softsign}
  dropout: 0.65
  recurrent_dropout: 0.8
  reset_after: false
  use_cudnn: false
call:
  sequences: {tensor: [5, 7, 4]}
  mask: {tensor: [5, 7], dtype: bool, fill: zeros}
