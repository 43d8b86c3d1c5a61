format: 1
target: keras.layers.AlphaDropout
init:
  rate: -1.0
  noise_shape: {tuple: [4]}
call:
  inputs: {tensor: [4], fill: signed}
