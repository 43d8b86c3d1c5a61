format: 1
target: keras.layers.HashedCrossing
init:
  num_bins: 4
call:
  inputs:
  - {tensor: [5, 1], dtype: string}
  - {tensor: [3, 1], dtype: string}
