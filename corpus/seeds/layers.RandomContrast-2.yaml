format: 1
target: keras.layers.RandomContrast
init:
  factor: {tuple: [0.0, 0.95]}
call:
  data: {tensor: [5, 6, 3, 1], dtype: uint8}
  training: false
