format: 1
target: keras.ops.image.scale_and_translate
call:
  images: {tensor: [3, 1]}
  output_shape: {tuple: [7, 5]}
  scale: {tensor: [2]}
  translation: {tensor: [2]}
  spatial_dims: {tuple: [1, 0]}
  method: bilinear
  antialias: false
