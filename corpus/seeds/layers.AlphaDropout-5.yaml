format: 1
target: keras.layers.AlphaDropout
init:
  rate: 0.41
  noise_shape: {tuple: [1]}
  seed: 0
call:
  inputs: {tensor: [4], fill: zeros}
  training: false
