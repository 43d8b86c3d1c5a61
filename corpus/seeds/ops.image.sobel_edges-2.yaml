format: 1
target: keras.ops.image.sobel_edges
call:
  images: {tensor: [2, 3, 1, 4]}
  data_format: channels_last
