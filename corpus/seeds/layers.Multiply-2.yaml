format: 1
target: keras.layers.Multiply
call:
  inputs:
  - {tensor: [5, 2], fill: ones}
  - {tensor: [5, 1, 2, 2]}
  - {tensor: [5], fill: some_zeros}
  - {tensor: [5, 1, 3], fill: some_zeros}
