format: 1
target: keras.layers.RandomColorDegeneration
init:
  factor: 1.0
  value_range: [0.0, 1.0]
  seed: 9
call:
  data: {tensor: [1, 3, 3, 2]}
  training: true
