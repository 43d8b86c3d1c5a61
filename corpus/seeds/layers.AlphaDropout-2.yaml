format: 1
target: keras.layers.AlphaDropout
init:
  rate: 2.0
  noise_shape: {tuple: [null, null, 1]}
call:
  inputs: {tensor: [4, 3, 1], keras_mask: {tensor: [4, 3], dtype: bool, fill: ones}}
