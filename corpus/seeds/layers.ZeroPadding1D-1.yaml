format: 1
target: keras.layers.ZeroPadding1D
init:
  padding: 1
  data_format: channels_first
call:
  inputs: {tensor: [6, 2, 1], fill: ones}
then:
- inputs: {tensor: [7, 2, 1], fill: ones}
  training: true
