format: 1
target: keras.layers.ELU
init:
  alpha: 0.4
call:
  inputs: {tensor: [2, 3, 3, 2]}
