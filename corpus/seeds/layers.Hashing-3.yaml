format: 1
target: keras.layers.Hashing
init:
  num_bins: 2
  mask_value: 0
  output_mode: two_hot
call:
  inputs: {tensor: [2, 1], dtype: int64}
