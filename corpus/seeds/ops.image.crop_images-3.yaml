format: 1
target: keras.ops.image.crop_images
call:
  images: {tensor: [7, 3, 4, 3]}
  top_cropping: 2
  right_cropping: 2
  target_height: 1
  target_width: 2
  data_format: channels_last
