format: 1
target: keras.layers.GlobalMaxPooling2D
settings:
  image_data_format: channels_first
init:
  keepdims: true
  dtype: mixed_float16
call:
  inputs: {tensor: [5, 4, 2, 6], fill: signed}
