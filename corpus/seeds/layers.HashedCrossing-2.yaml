format: 1
target: keras.layers.HashedCrossing
init:
  num_bins: 4
  output_mode: one_hot
call:
  inputs:
  - {tensor: [5, 1], dtype: int64, fill: infinite}
  - {tensor: [5, 1], dtype: int64, fill: large}
