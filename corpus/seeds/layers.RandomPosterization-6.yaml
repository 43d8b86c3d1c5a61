format: 1
target: keras.layers.RandomPosterization
init:
  factor: 1
  data_format: channels_first
  seed: 1
call:
  data:
    dict:
      images: {tensor: [5, 6, 4], dtype: uint8, fill: nan}
      labels: {tensor: [2], fill: ties}
  training: true
