format: 1
target: keras.ops.image.pad_images
call:
  images: {tensor: [4, 1, 2, 2]}
  top_padding: 1
  left_padding: 0
  bottom_padding: 1
  right_padding: 0
