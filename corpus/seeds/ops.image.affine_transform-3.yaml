format: 1
target: keras.ops.image.affine_transform
call:
  images: {tensor: [4, 6, 3], dtype: uint8, fill: signed}
  transform: {tensor: [], values: [1.0]}
  interpolation: bilinear
  fill_mode: nearest
