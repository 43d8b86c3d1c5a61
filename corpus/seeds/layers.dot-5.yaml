format: 1
target: keras.layers.dot
call:
  inputs:
  - {tensor: [2, 3, 4], fill: signed}
  - {tensor: [2, 3], fill: negative}
  axes: {tuple: [-2, 1]}
