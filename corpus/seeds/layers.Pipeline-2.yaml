format: 1
target: keras.layers.Pipeline
init:
  layers:
  - {object: keras.layers.Dense, init: {units: 1}}
  - {object: keras.layers.Rescaling, init: {scale: 0.18, offset: -0.12}}
call:
  inputs: {tensor: [1, 4, 5, 2]}
  training: false
