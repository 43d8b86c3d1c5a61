format: 1
target: keras.layers.Dropout
init:
  rate: 0.84
  noise_shape: {tuple: [null]}
  seed: 2
call:
  inputs: {tensor: [2]}
  training: true
