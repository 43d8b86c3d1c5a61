format: 1
target: keras.layers.LSTM
init:
  units: 1
  activation: softmax
  unit_forget_bias: false
  recurrent_constraint: non_neg
  return_sequences: false
  go_backwards: true
  unroll: false
call:
  sequences: {tensor: [4, 3, 5]}
  initial_state:
  - {tensor: [4, 1]}
  - {tensor: [4, 2], fill: signed}
  mask: {tensor: [4, 3], dtype: bool, fill: zeros}
  training: false
