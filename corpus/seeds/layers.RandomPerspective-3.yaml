format: 1
target: keras.layers.RandomPerspective
init:
  interpolation: nearest
  seed: 8
  data_format: channels_first
call:
  data: {tensor: [2, 4, 6], dtype: int32}
