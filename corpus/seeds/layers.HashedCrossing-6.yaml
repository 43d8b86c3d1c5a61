format: 1
target: keras.layers.HashedCrossing
init:
  num_bins: 1
call:
  inputs:
  - {tensor: [6], dtype: int64}
  - {tensor: [5], dtype: int64}
