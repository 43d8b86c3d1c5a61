format: 1
target: keras.ops.image.crop_images
call:
  images: {tensor: [2, 3, 6, 3], static: [null, 3, 6, 3]}
  top_cropping: 0
  left_cropping: 2
  target_height: 4
  target_width: 2
  data_format: channels_first
