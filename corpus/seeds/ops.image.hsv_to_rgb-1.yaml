format: 1
target: keras.ops.image.hsv_to_rgb
call:
  images: {tensor: [2, 5, 3], fill: zeros}
  data_format: channels_first
