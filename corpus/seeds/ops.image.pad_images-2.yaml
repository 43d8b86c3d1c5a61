format: 1
target: keras.ops.image.pad_images
call:
  images: {tensor: [7, 5, 4], fill: zeros}
  top_padding: 0
  left_padding: 1
  bottom_padding: 0
  right_padding: 2
  target_height: 10
  target_width: 7
