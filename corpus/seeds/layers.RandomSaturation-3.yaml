format: 1
target: keras.layers.RandomSaturation
init:
  factor: {tuple: [0.6, 1.0]}
  seed: 9
call:
  data: {tensor: [3, 3, 3], dtype: int32, fill: ties}
  training: true
