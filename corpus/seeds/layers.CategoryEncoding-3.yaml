format: 1
target: keras.layers.CategoryEncoding
init:
  num_tokens: 4
  output_mode: count
call:
  inputs: {tensor: [2, 3, 2], dtype: int32, values: [2, 1, 3, 0, 2, 2, 2, 1, 3, 0, 2, 2]}
  count_weights: {tensor: [2, 3, 2], fill: signed}
