format: 1
target: keras.layers.Cropping1D
call:
  inputs: {tensor: [7, 4, 5]}
