format: 1
target: keras.layers.GaussianNoise
init:
  stddev: -1.0
  seed: 1
call:
  inputs: {tensor: [3, 2], static: [null, 2]}
  training: true
