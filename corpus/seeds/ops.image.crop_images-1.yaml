format: 1
target: keras.ops.image.crop_images
call:
  images: {tensor: [4, 2, 7, 5], dtype: int32, fill: large}
  top_cropping: 2
  left_cropping: 2
  bottom_cropping: 2
  right_cropping: 1
  data_format: channels_first
