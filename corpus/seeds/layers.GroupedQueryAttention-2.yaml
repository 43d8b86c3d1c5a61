format: 1
target: keras.layers.GroupedQueryAttention
init:
  head_dim: 2
  num_query_heads: 4
  num_key_value_heads: 2
  dropout: 0.47
  use_bias: false
  sliding_window: 1
  use_gate: false
  seed: 5
  dtype: mixed_bfloat16
call:
  query: {tensor: [1, 4, 2], fill: ties}
  value: {tensor: [1, 4, 2]}
  key: {tensor: [1, 4, 2], fill: ties, keras_mask: {tensor: [1, 4], dtype: bool}}
  attention_mask: {tensor: [1, 4, 4], dtype: bool}
  training: false
  use_causal_mask: false
