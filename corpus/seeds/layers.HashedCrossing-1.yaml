format: 1
target: keras.layers.HashedCrossing
init:
  num_bins: 0
  output_mode: int
call:
  inputs:
  - {tensor: [2], dtype: int64, static: [null]}
  - {tensor: [2], dtype: int64, fill: signed, static: [null]}
  - {tensor: [2], dtype: int64, static: [null]}
