format: 1
target: keras.layers.AdditiveAttention
call:
  inputs:
  - {tensor: [5, 5, 1]}
  - {tensor: [5, 3, 1]}
  training: true
