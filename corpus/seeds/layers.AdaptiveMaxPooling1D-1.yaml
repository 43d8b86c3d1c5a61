format: 1
target: keras.layers.AdaptiveMaxPooling1D
settings:
  image_data_format: channels_first
init:
  output_size: 3
  data_format: NHWC
call:
  inputs: {tensor: [1, 2, 5], dtype: float16}
