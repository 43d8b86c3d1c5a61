format: 1
target: keras.layers.Embedding
init:
  input_dim: 2
  output_dim: 1
  mask_zero: true
  weights: {tensor: [2, 1], dtype: bfloat16}
  lora_rank: 2
  lora_alpha: 1
  dtype: mixed_bfloat16
call:
  inputs: {tensor: [3, 3], dtype: int64, values: [1, 0, 0, 0, 0, 1, 0, 0, 0]}
