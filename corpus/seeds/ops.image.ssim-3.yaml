format: 1
target: keras.ops.image.ssim
call:
  image1: {tensor: [4, 2, 6, 4]}
  image2: {tensor: [4, 2, 6, 4]}
  filter_size: 3
  k2: 0.099
  data_format: channels_first
