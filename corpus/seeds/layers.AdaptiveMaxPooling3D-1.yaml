format: 1
target: keras.layers.AdaptiveMaxPooling3D
init:
  output_size: 2
  data_format: channels_first
call:
  inputs: {tensor: [2, 1, 4, 3, 5], dtype: bfloat16}
