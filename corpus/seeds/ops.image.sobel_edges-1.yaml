format: 1
target: keras.ops.image.sobel_edges
settings:
  image_data_format: channels_first
call:
  images: {tensor: [7, 7, 6]}
