format: 1
target: keras.ops.image.pad_images
call:
  images: {tensor: [2, 7, 6], fill: large}
  top_padding: 1
  left_padding: 0
  bottom_padding: 2
  target_width: 5
