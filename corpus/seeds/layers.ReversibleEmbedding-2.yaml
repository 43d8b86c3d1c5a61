format: 1
target: keras.layers.ReversibleEmbedding
settings:
  dtype_policy: mixed_float16
init:
  input_dim: 5
  output_dim: 2
  tie_weights: true
  mask_zero: true
call:
  inputs: {tensor: [4, 3, 2], dtype: int32, values: [3, 0, 1, 3, 3, 3, 1, 2, 4, 0, 1, 2, 2, 1, 1, 4, 2,
      4, 2, 2, 1, 0, 3, 0]}
