format: 1
target: keras.layers.LeakyReLU
init:
  negative_slope: 1.7
call:
  inputs: {tensor: [3]}
