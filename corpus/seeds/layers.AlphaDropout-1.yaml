format: 1
target: keras.layers.AlphaDropout
init:
  rate: 0.1
  seed: 4
  activity_regularizer: {object: keras.regularizers.L1L2, init: {l1: 0.1}}
call:
  inputs: {tensor: [6, 5, 4, 1], fill: zeros, static: [null, 5, 4, 1]}
  training: true
chain:
- {object: keras.layers.Activation, init: {activation: tanh}}
