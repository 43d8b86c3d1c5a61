format: 1
target: keras.ops.image.ssim
call:
  image1: {tensor: [2, 7, 5], fill: some_zeros}
  image2: {tensor: [2, 5]}
  max_val: 2.0
  filter_size: 1
  k1: 0.01
  k2: 0.015
  data_format: channels_last
