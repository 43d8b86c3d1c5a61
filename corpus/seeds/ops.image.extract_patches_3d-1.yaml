format: 1
target: keras.ops.image.extract_patches_3d
settings:
  image_data_format: channels_first
call:
  volumes: {tensor: [3, 2, 1, 3, 4], dtype: float16, fill: large}
  size: {tuple: [1, 3, 2]}
  strides: {tuple: [3, 3, 2]}
  dilation_rate: {tuple: [2, 2, 2]}
