format: 1
target: keras.layers.ReversibleEmbedding
init:
  input_dim: 1
  output_dim: 1
  tie_weights: false
call:
  inputs: {tensor: [2, 5], dtype: int32, values: [0, 0, 0, 0, 0, 0, 0, 0, 0, 0]}
  reverse: false
