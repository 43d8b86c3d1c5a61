format: 1
target: keras.layers.CategoryEncoding
init:
  num_tokens: 2
  output_mode: one_hot
call:
  inputs: {tensor: [5, 1], dtype: int32, values: [1, 0, 1, 0, 1], static: [null, 1]}
  count_weights: null
