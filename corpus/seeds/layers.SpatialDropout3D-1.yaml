format: 1
target: keras.layers.SpatialDropout3D
init:
  rate: 1.0
  data_format: channels_first
call:
  inputs: {tensor: [4, 2, 1, 3, 3], fill: signed}
  training: true
