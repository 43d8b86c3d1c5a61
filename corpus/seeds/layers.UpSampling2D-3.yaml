format: 1
target: keras.layers.UpSampling2D
init:
  size: 2
  data_format: channels_last
  interpolation: nearest
call:
  inputs: {tensor: [3, 4, 5, 2], static: [null, 4, 5, 2]}
