format: 1
target: keras.ops.image.resize
call:
  images: {tensor: [4, 6, 3], static: [4, 6, null]}
  size: {tuple: [7, 6]}
  interpolation: bicubic
  antialias: true
  data_format: channels_first
