# On Keras 3.16.0, expect: backend-error on jax, numpy, tensorflow, torch
# `weights` with `lora_rank` raises.
format: 1
target: keras.layers.Embedding
init:
  input_dim: 1
  output_dim: 1
  weights: {tensor: [1, 1], values: [1.0]}
  lora_rank: 1
call:
  inputs: {tensor: [1], dtype: int32, values: [0]}
