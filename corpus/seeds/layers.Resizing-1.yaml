format: 1
target: keras.layers.Resizing
settings:
  image_data_format: channels_first
init:
  height: 3
  width: 7
  interpolation: bicubic
  crop_to_aspect_ratio: false
  pad_to_aspect_ratio: true
  antialias: false
  data_format: channels_first
call:
  data: {tensor: [5, 2, 3, 4], fill: zeros, static: [null, 2, null, null]}
