# On Keras 3.16.0, expect: backend-error on jax
# A `value_dim` unlike `key_dim` raises.
format: 1
target: keras.layers.MultiHeadAttention
init:
  num_heads: 1
  key_dim: 1
  value_dim: 2
call:
  query: {tensor: [1, 1, 1], values: [1.0]}
  value: {tensor: [1, 1, 1], values: [1.0]}
