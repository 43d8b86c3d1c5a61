# On Keras 3.16.0, expect: static-shape on jax, numpy, tensorflow, torch
# The symbolic scores have the query's length twice.
format: 1
target: keras.layers.MultiHeadAttention
init:
  num_heads: 1
  key_dim: 1
call:
  query: {tensor: [1, 1, 1], values: [1.0]}
  value: {tensor: [1, 2, 1], values: [1.0, 1.0]}
  return_attention_scores: true
