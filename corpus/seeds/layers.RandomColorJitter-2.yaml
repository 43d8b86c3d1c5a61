format: 1
target: keras.layers.RandomColorJitter
init:
  brightness_factor: 0.21
  contrast_factor: 1.0
  saturation_factor: 1.0
  hue_factor: {tuple: [2.0, 0.69]}
  data_format: channels_last
call:
  data:
    dict:
      images: {tensor: [5, 4, 3, 3], dtype: float16}
      labels: {tensor: [5, 2], fill: ones}
  training: false
