format: 1
target: keras.layers.Attention
init:
  use_scale: true
  score_mode: concat
  dropout: 0.12
  seed: 1
call:
  inputs:
  - {tensor: [5, 4, 2], dtype: bfloat16, fill: halves, static: [null, 4, 2]}
  - {tensor: [5, 3, 2], dtype: bfloat16, static: [null, 3, 2]}
chain:
- {object: keras.layers.GlobalAveragePooling1D, init: {data_format: channels_last}}
- {object: keras.layers.EinsumDense, init: {equation: "ab,bcd->acd", output_shape: {tuple: [3, 2]}}}
- {object: keras.layers.GroupNormalization, init: {groups: 1, axis: -2, scale: true, activity_regularizer: l1}}
train:
  loss: {object: keras.losses.CategoricalCrossentropy, init: {from_logits: true, label_smoothing: 0.17}}
  metrics:
  - {object: keras.metrics.RootMeanSquaredError}
  optimizer: {object: keras.optimizers.Adam}
  y: {tensor: [5, 3, 2], values: [0.0, 1.0, 1.0, 0.0, 0.0, 1.0, 0.0, 1.0, 0.0, 1.0, 0.0, 1.0, 0.0, 1.0,
      0.0, 1.0, 0.0, 1.0, 1.0, 0.0, 0.0, 1.0, 1.0, 0.0, 1.0, 0.0, 0.0, 1.0, 1.0, 0.0]}
  sample_weight: {tensor: [5, 3]}
  batch_size: 2
