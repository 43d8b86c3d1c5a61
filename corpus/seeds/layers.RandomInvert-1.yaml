format: 1
target: keras.layers.RandomInvert
init:
  factor: {tuple: [0.57, 1.0]}
  value_range: {tuple: [-1, 1]}
  seed: 0
  data_format: channels_last
  dtype: float32
call:
  data:
    dict:
      images: {tensor: [5, 3, 2, 4]}
