format: 1
target: keras.ops.image.scale_and_translate
call:
  images: {tensor: [4]}
  output_shape: {tuple: [6]}
  scale: {tensor: [1]}
  translation: {tensor: [1]}
  spatial_dims: {tuple: [0]}
  method: lanczos5
