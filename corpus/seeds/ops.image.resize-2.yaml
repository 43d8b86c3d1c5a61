format: 1
target: keras.ops.image.resize
call:
  images: {tensor: [6, 4, 3], fill: halves}
  size: {tuple: [5, 1, 5]}
  interpolation: bilinear
  antialias: false
  data_format: channels_first
