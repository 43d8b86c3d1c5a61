format: 1
target: keras.ops.image.pad_images
call:
  images: {tensor: [2, 5, 6], fill: ties}
  left_padding: -2
  bottom_padding: 2
  target_height: 7
  target_width: 9
