format: 1
target: keras.ops.image.rgb_to_grayscale
call:
  images: {tensor: [2, 7, 1], dtype: float16}
  data_format: channels_first
