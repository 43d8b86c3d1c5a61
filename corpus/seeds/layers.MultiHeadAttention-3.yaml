format: 1
target: keras.layers.MultiHeadAttention
init:
  num_heads: 1
  key_dim: 2
  use_bias: false
  kernel_initializer: he_uniform
  use_gate: true
  seed: 2
call:
  query: {tensor: [3, 2, 4], static: [null, 2, 4]}
  value: {tensor: [3, 2, 4], static: [null, 2, 4]}
  value_mask: {tensor: [3, 2], dtype: bool, fill: ones, static: [null, 2]}
  key_mask: {tensor: [3, 2], dtype: bool, static: [null, 2]}
  return_attention_scores: false
  use_causal_mask: true
train:
  loss: {object: keras.losses.LogCosh, init: {reduction: mean}}
  metrics:
  - {object: keras.metrics.OneHotMeanIoU, init: {num_classes: 4}}
  optimizer: {object: keras.optimizers.SGD}
  y: {tensor: [3, 2, 4]}
  sample_weight: {tensor: [3, 2], fill: ties}
  batch_size: 2
