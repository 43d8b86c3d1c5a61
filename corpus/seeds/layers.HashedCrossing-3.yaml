format: 1
target: keras.layers.HashedCrossing
init:
  num_bins: 4
call:
  inputs:
  - {tensor: [2, 5], dtype: int64}
  - {tensor: [5], dtype: string}
