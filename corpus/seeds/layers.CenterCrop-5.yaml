format: 1
target: keras.layers.CenterCrop
settings:
  image_data_format: channels_first
init:
  height: 4
  width: 1
call:
  data: {tensor: [4, 5, 2, 1]}
