format: 1
target: keras.ops.image.resize
call:
  images: {tensor: [2, 6, 1], fill: negative}
  size: {tuple: [9, 5]}
  crop_to_aspect_ratio: true
  pad_to_aspect_ratio: true
  data_format: channels_first
