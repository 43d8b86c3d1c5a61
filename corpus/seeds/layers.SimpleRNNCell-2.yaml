format: 1
target: keras.layers.SimpleRNNCell
init:
  units: 1
  activation: hard_sigmoid
  use_bias: false
  kernel_constraint: {object: keras.constraints.MaxNorm, init: {max_value: 1}}
  recurrent_dropout: 0.56
call:
  sequence: {tensor: [2, 1]}
  states: {tensor: [2, 1], fill: some_zeros}
  training: true
