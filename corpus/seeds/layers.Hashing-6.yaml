format: 1
target: keras.layers.Hashing
init:
  num_bins: -1
  mask_value: ""
call:
  inputs: {tensor: [3, 1, 3], dtype: string}
