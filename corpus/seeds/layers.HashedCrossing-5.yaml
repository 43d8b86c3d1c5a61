format: 1
target: keras.layers.HashedCrossing
init:
  num_bins: 5
  output_mode: int
  dtype: int32
call:
  inputs:
  - {tensor: [], dtype: int64, fill: signed}
  - {tensor: [], dtype: int64}
