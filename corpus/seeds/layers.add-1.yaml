format: 1
target: keras.layers.add
call:
  inputs:
  - {tensor: [1, 3], static: [null, null]}
  - {tensor: [1, 1], static: [null, 1]}
