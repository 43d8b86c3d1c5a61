format: 1
target: keras.ops.image.resize
call:
  images: {tensor: [7, 3, 4]}
  size: {tuple: [3, 1]}
  interpolation: bicubic
  pad_to_aspect_ratio: true
