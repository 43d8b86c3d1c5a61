format: 1
target: keras.ops.image.extract_patches_3d
call:
  volumes: {tensor: [2, 3, 5, 4], fill: negative}
  size: 3
  dilation_rate: {tuple: [1, 2, 1]}
  data_format: channels_first
