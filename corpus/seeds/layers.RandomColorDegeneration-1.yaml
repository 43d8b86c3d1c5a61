format: 1
target: keras.layers.RandomColorDegeneration
init:
  factor: 1.0
  value_range: {tuple: [-1, 1]}
  seed: 9
call:
  data: {tensor: [6, 3, 4, 3]}
  training: true
