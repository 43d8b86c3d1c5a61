format: 1
target: keras.ops.image.gaussian_blur
call:
  images: {tensor: [2, 6, 2], dtype: float16, fill: tiny}
