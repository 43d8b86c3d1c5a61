format: 1
target: keras.layers.MaxPooling3D
settings:
  image_data_format: channels_first
init:
  pool_size: {tuple: [3, 3, 3]}
  strides: 1
  padding: same
call:
  inputs: {tensor: [4, 3, 2, 5, 2], fill: ties, static: [null, 3, null, null, 2]}
