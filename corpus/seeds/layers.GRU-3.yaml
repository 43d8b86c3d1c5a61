format: 1
target: keras.layers.GRU
init:
  units: 5
  use_bias: false
  recurrent_dropout: 0.8
  return_sequences: true
  reset_after: true
call:
  sequences: {tensor: [4, 1, 4], dtype: bfloat16, static: [null, null, 4]}
  training: true
