# A sample of the format: a chain of layers, trained.
format: 1
target: keras.layers.Embedding
init: {input_dim: 6, output_dim: 3, mask_zero: true}
call:
  inputs: {tensor: [3, 2], dtype: int32, values: [1, 0, 2, 3, 4, 0], static: [null, 2]}
chain:
  - {object: keras.layers.GlobalAveragePooling1D}
  - {object: keras.layers.Dense, init: {units: 1}}
train:
  loss: {object: keras.losses.MeanSquaredError}
  y: {tensor: [3, 1]}
  metrics: [{object: keras.metrics.MeanAbsoluteError}]
  optimizer: {object: keras.optimizers.SGD}
  batch_size: 2
