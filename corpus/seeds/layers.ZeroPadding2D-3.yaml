format: 1
target: keras.layers.ZeroPadding2D
init:
  padding: {tuple: [{tuple: [1, 0]}, {tuple: [1, 0]}]}
  data_format: channels_first
call:
  inputs: {tensor: [1, 3, 1, 3], fill: ones}
