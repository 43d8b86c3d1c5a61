format: 1
target: keras.layers.Hashing
init:
  num_bins: 4
  output_mode: count
call:
  inputs: {tensor: [], dtype: int64, fill: nan}
