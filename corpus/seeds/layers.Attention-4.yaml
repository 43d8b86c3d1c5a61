format: 1
target: keras.layers.Attention
call:
  inputs:
  - {tensor: [4, 3, 3], dtype: bfloat16}
  - {tensor: [4, 5, 3], dtype: bfloat16, fill: signed, keras_mask: {tensor: [4, 5], dtype: bool, fill: ones}}
  return_attention_scores: false
  use_causal_mask: true
