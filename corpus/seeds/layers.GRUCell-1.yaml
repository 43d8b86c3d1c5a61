format: 1
target: keras.layers.GRUCell
init:
  units: 2
  use_bias: false
call:
  inputs: {tensor: [3], dtype: bfloat16}
  states: {tensor: [4, 2], dtype: bfloat16}
  training: false
