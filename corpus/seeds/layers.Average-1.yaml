format: 1
target: keras.layers.Average
call:
  inputs:
  - {tensor: [2, 2], static: [null, null]}
  - {tensor: [2, 1, 1], static: [null, null, null]}
  - {tensor: [2, 1, 2], static: [null, null, null]}
