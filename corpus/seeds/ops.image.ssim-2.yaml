format: 1
target: keras.ops.image.ssim
call:
  image1: {tensor: [2, 6, 7, 4, 2]}
  image2: {tensor: [6, 7, 4, 2]}
  filter_size: 1
  k2: 0.026
  data_format: channels_last
