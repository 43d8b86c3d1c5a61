format: 1
target: keras.layers.HashedCrossing
init:
  num_bins: 5
  output_mode: int
  dtype: int64
call:
  inputs:
  - {tensor: [2, 2, 1], dtype: string}
  - {tensor: [2, 1], dtype: string}
