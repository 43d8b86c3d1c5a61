format: 1
target: keras.layers.Pipeline
init:
  layers:
  - {object: keras.layers.RandomFlip, init: {seed: 8}}
  - {object: keras.layers.Rescaling, init: {scale: 1.2}}
  - {object: keras.layers.AutoContrast, init: {value_range: {tuple: [0, 1]}}}
call:
  inputs: {tensor: [6, 4, 5, 2, 2]}
  training: false
