format: 1
target: keras.layers.AveragePooling1D
init:
  pool_size: 4
  strides: {tuple: [1]}
call:
  inputs: {tensor: [2, 5, 3], fill: signed}
