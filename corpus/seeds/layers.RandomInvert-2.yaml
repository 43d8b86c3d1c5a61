format: 1
target: keras.layers.RandomInvert
init:
  factor: {tuple: [0.0, 0.95]}
  value_range: {tuple: [-1, 1]}
  seed: 9
  data_format: channels_last
  dtype: float32
call:
  data: {tensor: [2, 4, 5, 6], fill: zeros, static: [null, 4, 5, 6]}
chain:
- {object: keras.layers.TimeDistributed, init: {layer: {object: keras.layers.GRU, init: {units: 2}}}}
train:
  loss: {object: keras.losses.Huber}
  metrics:
  - {object: keras.metrics.MeanSquaredLogarithmicError}
  optimizer: {object: keras.optimizers.RMSprop}
  y: {tensor: [2, 4, 2]}
  batch_size: 2
