format: 1
target: keras.ops.image.hsv_to_rgb
call:
  images: {tensor: [4, 3]}
