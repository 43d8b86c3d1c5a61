format: 1
target: keras.layers.dot
call:
  inputs:
  - {tensor: [2, 2]}
  - {tensor: [2, 2]}
  axes: {tuple: [1, -1]}
