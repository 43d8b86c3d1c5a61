format: 1
target: keras.ops.image.scale_and_translate
call:
  images: {tensor: [2, 3, 3]}
  output_shape: {tuple: [2, 3, 6]}
  scale: {tensor: [1]}
  translation: {tensor: [1]}
  spatial_dims: {tuple: [2]}
  method: area
