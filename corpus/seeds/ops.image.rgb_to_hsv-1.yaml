format: 1
target: keras.ops.image.rgb_to_hsv
call:
  images: {tensor: [2, 3, 4, 5], dtype: bfloat16}
  data_format: channels_last
