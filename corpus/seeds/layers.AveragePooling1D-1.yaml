format: 1
target: keras.layers.AveragePooling1D
init:
  pool_size: {tuple: [4]}
  strides: 3
  padding: same
  data_format: channels_first
call:
  inputs: {tensor: [2, 5, 6], fill: signed}
  training: true
