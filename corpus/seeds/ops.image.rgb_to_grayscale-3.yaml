format: 1
target: keras.ops.image.rgb_to_grayscale
call:
  images: {tensor: [6, 3]}
