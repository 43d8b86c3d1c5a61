format: 1
target: keras.layers.MaxPooling1D
settings:
  image_data_format: channels_first
init:
  strides: {tuple: [1]}
  padding: Valid
  trainable: false
call:
  inputs: {tensor: [3, 4, 6], static: [null, 4, null]}
