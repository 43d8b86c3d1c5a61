format: 1
target: keras.layers.GaussianNoise
init:
  stddev: 1.0
call:
  inputs: {tensor: [4, 1, 3, 2, 5], fill: large}
