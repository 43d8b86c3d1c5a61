format: 1
target: keras.layers.Cropping1D
call:
  inputs: {tensor: [2, 5, 4, 2]}
