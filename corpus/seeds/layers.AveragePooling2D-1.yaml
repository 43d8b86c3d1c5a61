format: 1
target: keras.layers.AveragePooling2D
init:
  pool_size: -1
call:
  inputs: {tensor: [2, 3, 5, 6]}
