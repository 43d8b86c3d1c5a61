format: 1
target: keras.layers.RandomPosterization
init:
  factor: 11
  data_format: channels_first
  seed: 6
call:
  data: {tensor: [1, 6, 4, 4], dtype: uint8, fill: large}
  training: true
