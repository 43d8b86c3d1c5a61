format: 1
target: keras.layers.LeakyReLU
init:
  negative_slope: -1.0
call:
  inputs: {tensor: [3], fill: zeros}
