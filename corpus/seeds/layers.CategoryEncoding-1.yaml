format: 1
target: keras.layers.CategoryEncoding
settings:
  dtype_policy: mixed_float16
init:
  num_tokens: 5
  output_mode: two_hot
call:
  inputs: {tensor: [2, 1], dtype: int8, values: [4, 2]}
  count_weights: null
