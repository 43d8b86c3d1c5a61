format: 1
target: keras.layers.UpSampling2D
init:
  size: {tuple: [3, 3]}
  interpolation: cubical
call:
  inputs: {tensor: [3, 2, 5, 3]}
