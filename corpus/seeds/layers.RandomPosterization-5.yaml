format: 1
target: keras.layers.RandomPosterization
init:
  factor: 4
  value_range: 255
call:
  data: {tensor: [1, 3, 5], dtype: uint8}
