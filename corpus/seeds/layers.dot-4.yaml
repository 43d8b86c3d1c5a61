format: 1
target: keras.layers.dot
call:
  inputs:
  - {tensor: [2, 3, 2, 3, 3], static: [null, null, null, null, 3]}
  - {tensor: [2, 3], fill: negative, static: [null, 3]}
  axes: 0
