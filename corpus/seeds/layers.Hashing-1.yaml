format: 1
target: keras.layers.Hashing
init:
  num_bins: 2
  mask_value: 0
  salt: [86, 34]
  output_mode: multi_hot
call:
  inputs: {tensor: [4, 3], dtype: int64, fill: zeros}
