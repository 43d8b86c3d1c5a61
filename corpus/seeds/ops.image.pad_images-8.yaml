format: 1
target: keras.ops.image.pad_images
call:
  images: {tensor: [2, 3, 7, 7], fill: signed}
  bottom_padding: 1
  right_padding: 1
  target_height: 4
  target_width: 9
