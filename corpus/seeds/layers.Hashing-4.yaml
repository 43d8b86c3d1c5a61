format: 1
target: keras.layers.Hashing
init:
  num_bins: 4
  output_mode: count
  sparse: true
call:
  inputs: {tensor: [2, 2, 3], dtype: int64, fill: nan}
