format: 1
target: keras.ops.image.pad_images
call:
  images: {tensor: [7, 4, 2], fill: signed}
  top_padding: 1
  left_padding: 0
  target_height: 10
  target_width: 5
  data_format: channels_last
