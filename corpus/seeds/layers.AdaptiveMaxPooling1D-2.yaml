format: 1
target: keras.layers.AdaptiveMaxPooling1D
init:
  output_size: 3
  data_format: channels_first
call:
  inputs: {tensor: [1, 2, 5], dtype: float16}
