format: 1
target: keras.layers.RandomPosterization
init:
  factor: 8
  value_range: [0.0, 1.0]
call:
  data: {tensor: [2, 2, 3, 3, 2]}
