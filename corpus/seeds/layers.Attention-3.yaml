format: 1
target: keras.layers.Attention
init:
  use_scale: true
  score_mode: sum
  dropout: 0.12
  seed: 1
call:
  inputs:
  - {tensor: [2, 1, 4], dtype: float16}
  - {tensor: [2, 2, 4], dtype: float16, fill: ties}
