format: 1
target: keras.layers.CategoryEncoding
init:
  num_tokens: 1
  output_mode: one_hot
call:
  inputs: {tensor: [2], dtype: int32, values: [0, 0]}
then:
- inputs: {tensor: [1], dtype: int32, values: [0]}
