format: 1
target: keras.layers.CenterCrop
init:
  height: 2
  width: 3
  data_format: channels_first
call:
  data: {tensor: [5, 4, 6]}
