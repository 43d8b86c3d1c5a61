format: 1
target: keras.layers.GroupedQueryAttention
init:
  head_dim: 2
  num_query_heads: 4
  num_key_value_heads: 2
  dropout: 0.47
  use_bias: false
  use_gate: false
call:
  query: {tensor: [1, 4, 2], fill: ties}
  value: {tensor: [1, 3, 2, 2]}
  training: false
  use_causal_mask: false
