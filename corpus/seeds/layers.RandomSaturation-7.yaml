format: 1
target: keras.layers.RandomSaturation
init:
  factor: 0.44
  value_range: 255
  seed: 2
call:
  data: {tensor: [4, 2, 2, 3]}
