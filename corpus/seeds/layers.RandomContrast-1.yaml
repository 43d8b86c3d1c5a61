format: 1
target: keras.layers.RandomContrast
init:
  factor: {tuple: [0.0, 1.0]}
  value_range: {tuple: [-1, 1]}
call:
  data: {tensor: [2, 3, 4, 2, 1]}
  training: true
