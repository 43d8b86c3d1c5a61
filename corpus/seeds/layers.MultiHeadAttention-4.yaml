format: 1
target: keras.layers.MultiHeadAttention
init:
  num_heads: 2
  key_dim: 3
  dropout: 0.8
  attention_axes: -2
  seed: 4
call:
  query: {tensor: [1, 4, 4], fill: ties, static: [null, 4, 4], keras_mask: {tensor: [1, 4], dtype: bool,
      fill: ones, static: [null, 4]}}
  value: {tensor: [1, 2, 4], fill: ties, static: [null, null, 4]}
  key: {tensor: [1, 2, 4], fill: negative}
  value_mask: {tensor: [1, 2], dtype: bool, fill: zeros, static: [null, null]}
  training: true
