format: 1
target: keras.layers.dot
call:
  inputs:
  - {tensor: [2, 3, 2, 3, 3]}
  - {tensor: [1, 2, 2, 3], fill: negative}
