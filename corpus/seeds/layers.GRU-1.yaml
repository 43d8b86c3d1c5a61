format: 1
target: keras.layers.GRU
init:
  units: 5
  use_bias: false
  bias_regularizer: l1
  recurrent_dropout: -1.0
  return_sequences: true
  reset_after: true
call:
  sequences: {tensor: [4, 6, 4], dtype: bfloat16, static: [null, null, 4]}
  training: true
