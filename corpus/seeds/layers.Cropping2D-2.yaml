format: 1
target: keras.layers.Cropping2D
init:
  cropping: {tuple: [{tuple: [1, 0]}, {tuple: [1, 1]}]}
  data_format: channels_first
call:
  inputs: {tensor: [4, 3, 5, 6], dtype: float16}
