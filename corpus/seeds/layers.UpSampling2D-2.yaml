format: 1
target: keras.layers.UpSampling2D
init:
  size: 2
  data_format: channels_first
  interpolation: lanczos5
call:
  inputs: {tensor: [4, 2, 2, 3], dtype: bfloat16}
