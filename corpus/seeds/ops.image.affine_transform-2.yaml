format: 1
target: keras.ops.image.affine_transform
call:
  images: {tensor: [2, 3, 6], dtype: uint8, fill: negative}
  transform: {tensor: [8], values: [0.848, 0.599, -1.713, -0.309, 0.644, 2.177, 0.0, 0.0]}
  interpolation: bilinear
  fill_mode: edge
  data_format: channels_last
