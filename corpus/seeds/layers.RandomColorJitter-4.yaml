format: 1
target: keras.layers.RandomColorJitter
init:
  contrast_factor: 0.56
  saturation_factor: {tuple: [0.5, 0.58]}
  data_format: channels_first
call:
  data:
    dict:
      images: {tensor: [1, 3, 2, 5], static: [1, 3, null, null]}
  training: true
