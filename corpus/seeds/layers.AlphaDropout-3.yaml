format: 1
target: keras.layers.AlphaDropout
init:
  rate: 0.69
  noise_shape: {tuple: [5, null]}
  seed: 5
call:
  inputs: {tensor: [5, 3]}
  training: true
