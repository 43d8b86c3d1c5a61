format: 1
target: keras.layers.RandomInvert
init:
  factor: {tuple: [0.0, 0.95]}
  value_range: {tuple: [-1, 1]}
  seed: 9
  data_format: channels_last
  dtype: float32
call:
  data: {tensor: [2, 3, 2]}
then:
- data: {tensor: [1, 5, 2]}
  training: false
