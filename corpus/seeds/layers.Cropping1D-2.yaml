format: 1
target: keras.layers.Cropping1D
init:
  cropping: 0
call:
  inputs: {tensor: [7, 4, 5]}
