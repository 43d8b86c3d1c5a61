format: 1
target: keras.layers.Dot
init:
  axes: 3
call:
  inputs:
  - {tensor: [2, 3, 4, 1], static: [null, null, null, null]}
  - {tensor: [2, 3, 4, 1], fill: some_zeros, static: [null, null, null, null]}
