format: 1
target: keras.layers.Hashing
init:
  num_bins: 4
  output_mode: multi_hot
  dtype: float16
call:
  inputs: {tensor: [3, 7], dtype: int64}
