format: 1
target: keras.ops.image.pad_images
settings:
  image_data_format: channels_first
call:
  images: {tensor: [5, 7, 6]}
  left_padding: 0
  bottom_padding: 2
  target_height: 10
  target_width: 10
