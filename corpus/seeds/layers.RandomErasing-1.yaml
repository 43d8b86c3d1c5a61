format: 1
target: keras.layers.RandomErasing
init:
  scale: 0.58
  value_range: [0.0, 1.0]
  seed: 6
  data_format: channels_last
call:
  data: {tensor: [4, 2, 5]}
  training: true
