format: 1
target: keras.layers.GlobalAveragePooling1D
init:
  data_format: channels_first
  keepdims: true
call:
  inputs: {tensor: [2, 3, 6], static: [null, 3, 6]}
  mask: {tensor: [2, 6], dtype: bool, static: [null, 6]}
chain:
- {object: keras.layers.Masking, init: {mask_value: -1.5}}
- {object: keras.layers.EinsumDense, init: {equation: "ab...,bc->ac...", output_shape: 4, bias_axes: c}}
- {object: keras.layers.Dropout, init: {rate: 1.0}}
train:
  loss: {object: keras.losses.MeanAbsoluteError, init: {reduction: mean_with_sample_weight}}
  metrics:
  - {object: keras.metrics.BinaryCrossentropy, init: {from_logits: true, label_smoothing: 0.95}}
  optimizer: {object: keras.optimizers.SGD}
  y: {tensor: [2, 4, 1], fill: zeros}
  sample_weight: {tensor: [2, 4]}
  batch_size: 1
