format: 1
target: keras.layers.Hashing
init:
  num_bins: 1
  mask_value: 1
call:
  inputs: {tensor: [5, 3], dtype: int64, fill: halves}
