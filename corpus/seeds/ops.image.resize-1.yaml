format: 1
target: keras.ops.image.resize
call:
  images: {tensor: [4, 7, 3], fill: ties}
  size: {tuple: [-1, 6]}
  interpolation: bicubic
  antialias: true
  data_format: channels_first
