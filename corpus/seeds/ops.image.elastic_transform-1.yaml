format: 1
target: keras.ops.image.elastic_transform
call:
  images: {tensor: [4, 2, 2], fill: negative}
  sigma: 4.1
  interpolation: nearest
