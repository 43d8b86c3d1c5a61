format: 1
target: keras.layers.maximum
call:
  inputs:
  - {tensor: [2, 1, 3], static: [null, 1, 3]}
  - {tensor: [2, 3], fill: ones, static: [null, 3]}
