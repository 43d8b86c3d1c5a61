format: 1
target: keras.layers.Cropping2D
init:
  data_format: channels_first
call:
  inputs: {tensor: [5, 4, 3, 2], static: [null, 4, null, null]}
