format: 1
target: keras.layers.SpectralNormalization
init:
  layer: {object: keras.layers.Dense, init: {units: 1}}
  power_iterations: 0
call:
  inputs: {tensor: [3, 2, 4, 5, 2], fill: signed, static: [null, 2, 4, 5, 2]}
  training: true
