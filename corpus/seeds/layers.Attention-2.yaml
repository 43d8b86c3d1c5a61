format: 1
target: keras.layers.Attention
settings:
  dtype_policy: mixed_float16
init:
  use_scale: true
  score_mode: dot
  dropout: 0.12
  seed: 8
call:
  inputs:
  - {tensor: [1, 2, 3], keras_mask: {tensor: [1, 2], dtype: bool, fill: zeros}}
  - {tensor: [1, 5, 3], keras_mask: {tensor: [1, 5], dtype: bool, fill: ones}}
  - {tensor: [1, 5, 3], fill: large}
  training: true
then:
- inputs:
  - {tensor: [1, 1, 3], dtype: bfloat16}
  - {tensor: [1, 4, 3], dtype: bfloat16, fill: ones, keras_mask: {tensor: [1, 4], dtype: bool, fill: ones}}
  - {tensor: [1, 4, 3], dtype: bfloat16, keras_mask: {tensor: [1, 4], dtype: bool}}
  training: true
