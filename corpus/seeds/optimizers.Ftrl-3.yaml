format: 1
target: keras.optimizers.Ftrl
init:
  l2_shrinkage_regularization_strength: -1.0
  weight_decay: 0.25
  ema_overwrite_frequency: 2
  gradient_accumulation_steps: 3
prepare:
  build:
  - {tensor: [5, 1, 5], dtype: bfloat16}
  - {tensor: [3, 3], dtype: bfloat16}
  - {tensor: [2], dtype: bfloat16}
call:
  grads:
  - {tensor: [5, 1, 5], dtype: bfloat16, fill: ones}
  - {tensor: [3, 3], dtype: bfloat16, fill: negative}
  - {tensor: [2], dtype: bfloat16, fill: ties}
