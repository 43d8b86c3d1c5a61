format: 1
target: keras.layers.RandomShear
init:
  x_factor: 0.0
  seed: 0
call:
  data: {tensor: [5, 4, 2]}
  training: false
