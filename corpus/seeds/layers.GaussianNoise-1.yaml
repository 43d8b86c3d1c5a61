format: 1
target: keras.layers.GaussianNoise
init:
  stddev: 0.11
  seed: 1
call:
  inputs: {tensor: [3, 2]}
  training: true
