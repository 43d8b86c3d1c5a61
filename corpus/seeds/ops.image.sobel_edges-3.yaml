format: 1
target: keras.ops.image.sobel_edges
settings:
  image_data_format: channels_first
call:
  images: {tensor: [4, 3, 3, 7], dtype: bfloat16}
