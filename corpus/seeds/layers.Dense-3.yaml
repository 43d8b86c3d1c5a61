format: 1
target: keras.layers.Dense
init:
  units: 4
  use_bias: false
  trainable: true
call:
  inputs: {tensor: [4, 5, 4, 3]}
