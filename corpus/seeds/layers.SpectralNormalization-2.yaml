format: 1
target: keras.layers.SpectralNormalization
settings:
  dtype_policy: mixed_float16
init:
  layer: {object: keras.layers.Embedding, init: {input_dim: 5, output_dim: 3}}
call:
  inputs: {tensor: [5, 5], dtype: int32, values: [2, 2, 1, 3, 3, 4, 2, 1, 4, 0, 1, 1, 2, 4, 5, 2, 2, 1,
      3, 3, 4, 2, 1, 4, 0]}
