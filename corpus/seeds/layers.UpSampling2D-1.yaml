format: 1
target: keras.layers.UpSampling2D
init:
  size: {tuple: [1, 2]}
  data_format: channels_first
  interpolation: bilinear
call:
  inputs: {tensor: [1, 4, 5, 3], static: [null, 4, null, null]}
