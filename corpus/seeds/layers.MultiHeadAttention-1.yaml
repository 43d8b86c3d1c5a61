format: 1
target: keras.layers.MultiHeadAttention
init:
  num_heads: 3
  key_dim: 1
  value_dim: 3
  use_bias: false
  output_shape: 0
  attention_axes: -2
  sliding_window: 1
  use_gate: false
call:
  query: {tensor: [2, 2, 3], keras_mask: {tensor: [2, 2], dtype: bool, fill: zeros}}
  value: {tensor: [2, 3, 3]}
  attention_mask: {tensor: [2, 3], dtype: bool}
  training: true
  use_causal_mask: true
