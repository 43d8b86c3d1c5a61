format: 1
target: keras.layers.RNN
init:
  cell:
  - {object: keras.layers.GRUCell, init: {units: 3, dropout: 0.8}}
  - {object: keras.layers.LSTMCell, init: {units: 4, recurrent_dropout: 0.31}}
  - {object: keras.layers.LSTMCell, init: {units: 1}}
  return_sequences: false
  return_state: false
call:
  sequences: {tensor: [1, 2, 4], dtype: bfloat16, static: [1, null, 4]}
  initial_state:
  - {tensor: [1, 3], dtype: bfloat16, fill: ones}
  - - {tensor: [1, 4], dtype: bfloat16}
    - {tensor: [1, 4], dtype: bfloat16, fill: some_zeros}
  - - {tensor: [1, 1], dtype: bfloat16}
    - {tensor: [1, 1], dtype: bfloat16}
  training: true
