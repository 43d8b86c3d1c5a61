format: 1
target: keras.ops.image.rgb_to_grayscale
call:
  images: {tensor: [7, 1, 1], fill: negative}
  data_format: channels_last
