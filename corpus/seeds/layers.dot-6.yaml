format: 1
target: keras.layers.dot
call:
  inputs:
  - {tensor: [2, 1], fill: large, static: [null, null]}
  - {tensor: [2, 1, 2], static: [null, null, null]}
  axes: {tuple: [0, 1]}
