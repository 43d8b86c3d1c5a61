format: 1
target: keras.layers.Concatenate
init:
  axis: -1
call:
  inputs:
  - {tensor: [1, 3, 4]}
  - {tensor: [1, 3, 5, 2]}
