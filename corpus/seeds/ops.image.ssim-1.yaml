format: 1
target: keras.ops.image.ssim
call:
  image1: {tensor: [4, 2, 1], dtype: float16}
  image2: {tensor: [4, 2, 1], dtype: float16}
  filter_size: 1
  k1: 0.01
  k2: 0.015
  data_format: channels_last
