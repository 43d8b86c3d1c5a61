format: 1
target: keras.layers.MultiHeadAttention
settings:
  dtype_policy: mixed_float16
init:
  num_heads: 1
  key_dim: 1
  dropout: 0.52
  use_bias: false
  output_shape: 3
  attention_axes: {tuple: [1]}
  use_gate: true
call:
  query: {tensor: [4, 1, 2], fill: ones, keras_mask: {tensor: [4, 1], dtype: bool, fill: zeros}}
  value: {tensor: [4, 3, 2]}
  use_causal_mask: false
