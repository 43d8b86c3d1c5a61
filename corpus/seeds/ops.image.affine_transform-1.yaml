format: 1
target: keras.ops.image.affine_transform
call:
  images: {tensor: [2, 1, 5, 7, 6], dtype: bfloat16}
  transform: {tensor: [8], values: [0.673, -0.18, 2.949, -0.025, 1.322, 0.648, 0.0, 0.0]}
  interpolation: nearest
