format: 1
target: keras.ops.image.extract_patches_3d
call:
  volumes: {tensor: [7, 6, 3, 1]}
  size: {tuple: [1, 3, 2]}
  strides: 3
