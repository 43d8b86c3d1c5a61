format: 1
target: keras.layers.MultiHeadAttention
init:
  num_heads: 3
  key_dim: 3
  dropout: 0.36
  attention_axes: -2
  sliding_window: 2
  seed: 3
call:
  query: {tensor: [1, 4, 4], fill: tiny, static: [null, 4, 4], keras_mask: {tensor: [1, 4], dtype: bool,
      fill: ones, static: [null, 4]}}
  value: {tensor: [1, 1, 2], fill: signed, static: [null, 1, 2]}
  key: {tensor: [1, 1, 4], static: [null, 1, 4]}
  value_mask: {tensor: [1, 1], dtype: bool, fill: zeros, static: [null, 1]}
  key_mask: {tensor: [1], dtype: bool}
  training: true
