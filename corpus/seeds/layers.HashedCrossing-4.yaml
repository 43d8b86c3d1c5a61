format: 1
target: keras.layers.HashedCrossing
init:
  num_bins: 1
  output_mode: one_hot
call:
  inputs:
  - {tensor: [4], dtype: int64}
  - {tensor: [4], dtype: int64, fill: negative}
