format: 1
target: keras.layers.TernaryDense
init:
  units: 2
  use_bias: false
call:
  inputs: {tensor: [5, 1, 3]}
